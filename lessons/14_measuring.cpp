// Lesson 14: three ways in which a stopwatch lies, and how to time code so
// that the number means something.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <numeric>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/reliability.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

constexpr std::size_t short_length = 1'000;
constexpr std::size_t long_length = 100'000;

// [stopwatch]
template <class Work>
double stopwatch(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const auto stop = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(stop - start).count();  // seconds
}

double dot_loop(Values a, Values b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}
// [/stopwatch]

// [careless]
double time_carelessly(Values a, Values b) {
  return stopwatch([=] { dot_loop(a, b); });
}
// [/careless]

// [careful]
double time_carefully(Values a, Values b) {
  return stopwatch([=] {
    double sum = dot_loop(a, b);
    benchmark::DoNotOptimize(sum);
  });
}
// [/careful]

using Timer = double (*)(Values, Values);

Timing sample(Timer timer, const Matrix& numbers, std::size_t length,
              std::size_t count) {
  std::vector<double> seconds(count);
  for (double& one : seconds) {
    one = timer(numbers.row(0).first(length), numbers.row(1).first(length));
    one = std::max(one, 1e-9);  // a coarse clock may not have ticked
  }
  return summarize_samples(seconds);
}

Series in_microseconds(std::vector<double> seconds, Style style) {
  std::vector<double> calls(seconds.size());
  std::iota(calls.begin(), calls.end(), 1.0);
  for (double& value : seconds) {
    value *= 1e6;
  }
  return {.x = calls, .y = seconds, .style = style};
}

void the_deleted_benchmark(Lesson& lesson, const Matrix& numbers) {
  lesson.section("The benchmark that was not there");
  lesson.say(
      "Part II asks why the library is fast, and every answer rests on a "
      "timing. So first learn to distrust one. A **benchmark** is a program "
      "that times a piece of code. The obvious kind reads a clock, does the "
      "work, and reads the clock again:");
  lesson.show("stopwatch");
  lesson.say("`std::inner_product` is lesson 02's plain loop. Time it:");
  lesson.show("careless");
  const Guess guess = lesson.guess(
      fmt::format("How many times as long will {} elements take as {}?",
                  format_integer(long_length), format_integer(short_length)));

  const auto seconds = [&](Timer timer, std::size_t length) {
    return sample(timer, numbers, length, 21).seconds;
  };
  const double careless_short = seconds(time_carelessly, short_length);
  const double careless_long = seconds(time_carelessly, long_length);
  const double careful_short = seconds(time_carefully, short_length);
  const double careful_long = seconds(time_carefully, long_length);
  lesson.reveal(guess, careless_long / careless_short);

  if (careless_long < careful_long / 10) {
    lesson.say(
        "The long vectors took {}, which would mean reading {}. No core can. "
        "Nothing uses the sum, and a compiler may drop any work whose result "
        "nobody can see. So it deleted the loop, and you timed the "
        "clock.",
        format_seconds(careless_long),
        format_bandwidth(2 * sizeof(double) * long_length, careless_long));
  } else {
    lesson.say(
        "This build kept the loop, as a debugging build does. Do not count "
        "on that. Nothing uses the sum, so an optimising compiler may "
        "**delete the loop** and leave you timing the clock.");
  }
  lesson.say(
      "The cure is to make the result matter. `DoNotOptimize`, from the "
      "Google Benchmark library, does no work of its own, but the compiler "
      "must assume that it reads the value and may change any memory:");
  lesson.show("careful");

  const auto bar = [](const char* way, double length, double time) {
    return Bar{fmt::format("{}, {}", way, format_integer(length)), time,
               format_seconds(time)};
  };
  lesson.figure(
      BarChart{.title = "Time by the number of elements",
               .bars = {bar("careless", short_length, careless_short),
                        bar("careless", long_length, careless_long),
                        bar("careful", short_length, careful_short),
                        bar("careful", long_length, careful_long)},
               .scale = Scale::log});
  lesson.say(
      "Timed carefully, {} times the work takes {} the time. Put two "
      "questions to every timing: does it grow with the work, and could the "
      "hardware really go that fast?",
      long_length / short_length, format_ratio(careful_long / careful_short));
}

void the_first_call(Lesson& lesson, const Matrix& numbers) {
  lesson.section("The first call is different");
  lesson.say(
      "Now make a new matrix, and copy the same {} into it 20 times:",
      format_bytes(static_cast<double>(numbers.values().size_bytes())));
  // [first-call]
  Matrix copy(numbers.rows(), numbers.cols());
  std::vector<double> seconds(20);
  for (double& one : seconds) {
    one = stopwatch([&] {
      std::copy_n(numbers.data(), numbers.values().size(), copy.data());
      benchmark::DoNotOptimize(copy);
    });
  }
  // [/first-call]
  lesson.show("first-call");
  const Guess guess =
      lesson.guess("How many times as long as the rest will the first take?");

  const Timing later =
      summarize_samples({seconds.begin() + 1, seconds.end()});
  lesson.reveal(guess, seconds[0] / later.seconds);
  lesson.figure(Plot{.title = "The same copy, 20 times",
                     .x = {.label = "call"},
                     .y = {.label = "µs", .min = 0},
                     .series = {in_microseconds(seconds, Style::path)},
                     .rows = 9});
  lesson.say(
      "{}The operating system hands over new memory only when it is first "
      "touched, in pieces called pages. A first call may also find the "
      "caches empty, the threads not started and the core idling at a low "
      "speed.",
      explain_verdict(compare(summarize_samples({seconds[0]}), later, 0.5),
                      Verdict::slower,
                      "The first call paid for more than copying. ",
                      "The first call hardly stood out this time, but it "
                      "often does. "));
  lesson.say(
      "So **warm up**: run the job once before you start the clock. If your "
      "real program does the job only once, though, the cold time is the "
      "true one.");
}

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) /
         static_cast<double>(values.size());
}

void no_two_runs_agree(Lesson& lesson, const Matrix& numbers) {
  constexpr double interruption = 0.02;
  lesson.section("No two runs agree");
  lesson.say(
      "Even warm, the time varies: other programs take turns on your core, "
      "share its caches and change its speed. So repeat the job. Each "
      "repetition gives one **sample**.");
  const Timing taken = sample(time_carefully, numbers, long_length, 101);
  lesson.figure(Plot{
      .title =
          fmt::format("{} samples of one dot product", taken.samples.size()),
      .x = {.label = "sample"},
      .y = {.label = "µs", .min = 0},
      .series = {in_microseconds(taken.samples, Style::points)},
      .rows = 9});
  lesson.say(
      "Which one number should stand for them all? Suppose that another "
      "program had taken the core for {} during the slowest sample:",
      format_seconds(interruption));

  std::vector<double> spoilt = taken.samples;
  *std::max_element(spoilt.begin(), spoilt.end()) += interruption;
  const Timing interrupted = summarize_samples(spoilt);
  const auto row = [](const char* name, const Timing& timing) {
    return std::vector<std::string>{
        name, format_seconds(mean_of(timing.samples)),
        format_seconds(timing.seconds), format_spread(timing)};
  };
  lesson.table(
      {{"samples", "mean", "median", "spread"},
       {row("as taken", taken), row("one interrupted", interrupted)}});
  lesson.check_that("the interruption moves neither median nor spread",
                    interrupted.seconds == taken.seconds &&
                        interrupted.spread == taken.spread);
  lesson.say(
      "One bad sample drags the mean along. The **median**, the middle "
      "sample in sorted order, ignores it. The **spread** says how far to "
      "trust the median: about half of the samples lie within it, and it is "
      "the ± after every timing in this course. With Q₁ and Q₃ a quarter and "
      "three quarters of the way along the sorted samples:");
  lesson.formula(
      "spread = (Q₃ − Q₁) / (2 · median)",
      R"(\text{spread} = \frac{Q_3 - Q_1}{2 \cdot \text{median}})");
}

void is_it_faster(Lesson& lesson, const Matrix& numbers) {
  lesson.section("Is it really faster?");
  lesson.say(
      "`time_each` times everything else in this course. It warms each job "
      "up, and interleaves the jobs' samples, so that a busy moment "
      "falls on all alike. One sample is many calls, since a short job takes "
      "less time than reading the clock:");
  lesson.show("repeat");
  lesson.say(
      "`ClobberMemory` does for a job's stores what `DoNotOptimize` does for "
      "its result. Now test the method on a case where you know the truth: a "
      "job against itself, and against half of its work.");
  constexpr std::size_t n = long_length / 10;
  const Values a = numbers.row(0).first(n);
  const Values b = numbers.row(1).first(n);
  // [against-itself]
  const auto whole = [=] { return dot_loop(a, b); };
  const auto half = [=] { return dot_loop(a.first(n / 2), b.first(n / 2)); };
  const auto times = time_each({whole, whole, half});
  // [/against-itself]
  lesson.show("against-itself");

  const auto verdict = [&](const Timing& timing) {
    const Verdict result = compare(timing, times[0]);
    return result == Verdict::no_difference ? "no significant difference"
           : is_conclusive(result)
               ? describe_speed(timing, times[0]) + " the first"
               : "inconclusive";
  };
  lesson.table({{"job", "time", "verdict"},
                {{"whole", format_timing(times[0]), ""},
                 {"whole, again", format_timing(times[1]), verdict(times[1])},
                 {"half", format_timing(times[2]), verdict(times[2])}}});
  lesson.say(
      "Each round gives one ratio of two jobs' times, and drift that they "
      "share cancels in it. A difference counts if nearly all rounds agree "
      "on it, and it is at least {:.0f}%. Anything less is **noise**. If the "
      "ratios scatter too widely to tell, the comparison is inconclusive, "
      "which is not the same as finding no difference.",
      100 * min_difference);
  lesson.say(
      "`time_each` also compares the clock with the time that the "
      "job spent on a core. If other programs took the rest, it measures "
      "again, and if they go on, it gives no verdict.");
  if (!check_conclusive(lesson, times[1], times[0])) return;
  lesson.paragraph(
      compare(times[1], times[0]) == Verdict::no_difference
          ? "The job's two timings are within the noise, as they should be."
          : "This time the job differed from itself by more than the noise, "
            "so the machine was disturbed. Rerun any result that surprises "
            "you.");
}

// [google]
void kept(benchmark::State& state) {
  const Matrix v = numpy_vectors(short_length);  // set-up is not timed
  for ([[maybe_unused]] auto iteration : state) {
    double sum = dot_loop(v.row(0), v.row(1));
    benchmark::DoNotOptimize(sum);
  }
}
// [/google]

void unused(benchmark::State& state) {
  const Matrix v = numpy_vectors(short_length);
  for ([[maybe_unused]] auto iteration : state) {
    dot_loop(v.row(0), v.row(1));
  }
}

void asleep(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

// The table that a Google Benchmark program would print, for the benchmarks
// that match `filter`.
std::string google_benchmark_output(const char* filter, int repetitions) {
  const Progress waiting("running Google Benchmark");
  static std::string program = "lesson";  // the library keeps its address
  std::string in_order = "--benchmark_enable_random_interleaving=false";
  std::string repeats =
      fmt::format("--benchmark_repetitions={}", repetitions);
  std::array arguments{program.data(), in_order.data(), repeats.data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());

  const double least = minimal_timing() ? 0.001 : 0.02;
  benchmark::RegisterBenchmark("kept", kept)->MinTime(least);
  benchmark::RegisterBenchmark("unused", unused)->MinTime(least);
  benchmark::RegisterBenchmark("asleep", asleep)->MinTime(least);

  std::ostringstream table;
  std::ostringstream about_the_machine;
  benchmark::ConsoleReporter reporter(benchmark::ConsoleReporter::OO_None);
  reporter.SetOutputStream(&table);
  reporter.SetErrorStream(&about_the_machine);
  benchmark::RunSpecifiedBenchmarks(&reporter, filter);
  benchmark::ClearRegisteredBenchmarks();
  return table.str();
}

void reading_google_benchmark(Lesson& lesson) {
  lesson.section("Reading Google Benchmark");
  lesson.say(
      "`DoNotOptimize` comes from Google Benchmark, which you will meet in "
      "many C++ projects. There a benchmark is a function, and only its loop "
      "over "
      "`state` is timed:");
  lesson.show("google");
  lesson.say(
      "Here is what it printed just now. `unused` is `kept` without "
      "`DoNotOptimize`, and `asleep` sleeps for a millisecond.");
  lesson.preformatted(google_benchmark_output("all", 1));
  lesson.bullets(
      {"**Time** is the time on the clock for one pass of the loop. A "
       "fraction of a nanosecond is the mark of deleted work.",
       "**CPU** counts only the time for which this thread was running. Far "
       "less than Time means that it waited: asleep, for a core, or for "
       "other threads. Judge threaded code by Time.",
       "**Iterations** is how many passes were averaged. Google Benchmark "
       "raises it until the loop lasts `min_time` seconds, or it reaches a "
       "cap."});
  lesson.say(
      "Each row is one sample, and tells you nothing of the noise. Ask for "
      "more with `--benchmark_repetitions=3`:");
  lesson.preformatted(google_benchmark_output("kept", 3));
  lesson.say(
      "Four rows sum the samples up, and their last column counts them. Read "
      "**median** first. **stddev** is the standard deviation, and **cv** is "
      "that as a share of the mean. Over a few per cent, suspect a busy "
      "machine.");
  lesson.say(
      "`bench/dot.cpp` is a whole program of this kind, to copy and add to. "
      "`./learn run dot` builds and runs it, and takes those flags.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap({"Use the result, or the compiler may delete the work.",
                "Warm up, repeat, and report the median with its spread.",
                "A difference smaller than the noise is not a result."});
  lesson.questions(
      {{"Your new dot product takes 0.3 ns for a million elements. What do "
        "you do next?",
        {"Take more samples", "Warm it up for longer",
         "Time ten million, and see whether the time grows"},
        'c',
        "That is about one tick of the CPU's clock, so the work was almost "
        "surely deleted. More samples would only measure nothing more "
        "precisely."},
       {"Five samples are 10, 11, 10, 59 and 10 ms. What do you report?",
        {"20 ms, the mean", "10 ms, the median", "59 ms, to be safe"},
        'b',
        "Four samples agree, and one was interrupted. None took anything "
        "like 20 ms."},
       {"A change takes a kernel from 100 ns ±6% to 96 ns ±5%. What have "
        "you learned?",
        {"It is 4% faster", "It makes no difference",
         "Any difference is too small for this measurement to show"},
        'c',
        "The noise is 11% and the gap 4%. The gain may be real, but you need "
        "a quieter machine to tell."}});
  lesson.try_this(
      "start a long compile or a video, and run `./learn 14` again. Which "
      "moves more, the mean or the median? Do Time and CPU still agree?");
  lesson.exercises({"simd_dot"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(14);
  return lesson.run(argc, argv, [&] {
    lesson.opening("When can you believe a timing?");
    const Matrix numbers = numpy_vectors(long_length);
    the_deleted_benchmark(lesson, numbers);
    the_first_call(lesson, numbers);
    no_two_runs_agree(lesson, numbers);
    is_it_faster(lesson, numbers);
    reading_google_benchmark(lesson);
    wrap_up(lesson);
  });
}
