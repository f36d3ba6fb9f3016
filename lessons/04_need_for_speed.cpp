// Lesson 04: a dot product of ten million elements, and where its speed
// comes from.

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/hardware.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/python.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

constexpr const char* known_answer = "2501072.5817";

struct Race {
  std::size_t size = 0;
  Timing loop;
  Timing simd;
  Timing all_cores;

  std::vector<Timing> all() const { return {loop, simd, all_cores}; }
};

double bytes_of(std::size_t size) {
  return 2.0 * sizeof(double) * static_cast<double>(size);
}

Race race(const Matrix& numbers) {
  const Progress waiting("timing the dot product");
  const Values a = numbers.row(0);
  const Values b = numbers.row(1);
  const int cores = threads();
  // [race]
  const auto loop = [=] { return plain::dot(a, b); };
  const auto simd = [=] { return dot(a, b); };
  const auto times = time_each({loop,
                                {simd, [] { set_threads(1); }},
                                {simd, [=] { set_threads(cores); }}});
  // [/race]
  set_threads(cores);
  return {a.size(), times[0], times[1], times[2]};
}

Bar bar_for(const std::string& label, const Timing& timing,
            std::size_t size) {
  return {label, timing.seconds,
          format_timing(timing) + ", " +
              format_bandwidth(bytes_of(size), timing.seconds)};
}

std::string threads_label() {
  return fmt::format("SIMD, {} thread{}", threads(),
                     threads() > 1 ? "s" : "");
}

// At another size there is no known answer, but the methods must still agree.
void check_answer(Lesson& lesson, const std::string& method, double answer,
                  const Matrix& numbers) {
  if (numbers.cols() == ten_million) {
    lesson.check(method, answer, known_answer);
    return;
  }
  const double by_loop = plain::dot(numbers.row(0), numbers.row(1));
  lesson.check_that(
      fmt::format("{}: {:.4f}, as the loop gives", method, answer),
      std::abs(answer - by_loop) <= 1e-9 * by_loop);
}

void the_problem(Lesson& lesson, const Matrix& numbers) {
  const Values a = numbers.row(0);
  const Values b = numbers.row(1);
  const bool as_published = a.size() == ten_million;
  lesson.section("A problem big enough to matter");
  lesson.say(
      "In lesson 02, four elements gave SIMD nothing to work with. Now take "
      "two vectors of {} random numbers between 0 and 1. Together they fill "
      "{}.",
      format_integer(static_cast<double>(a.size())),
      format_bytes(bytes_of(a.size())));
  lesson.formula("a·b = Σ aⱼbⱼ", R"(a \cdot b = \sum_j a_j b_j)");
  lesson.say(
      "So that we can race Python later, they are the very numbers that "
      "NumPy draws after `np.random.seed(1)`: all of a, then all of b. "
      "NumPy's generator is C++'s `std::mt19937`, and it makes each double "
      "from two draws. You will not need the details; `0x1p26` is 2²⁶.");
  lesson.show("numpy-uniform");
  lesson.check("`a[0]`", a[0], "0.417022005");
  lesson.check("`b[0]`", b[0], "0.49884527", as_published);
  lesson.say(
      "A fast wrong answer is worthless, so check each method before timing "
      "it. `dot` is lesson 02's kernel, tuned. A CPU has several **cores**, "
      "each able to run its own stream of instructions, or **thread**, and "
      "`dot` can split the vectors among them.");

  const int cores = threads();
  set_threads(1);
  const double on_one_core = dot(a, b);
  set_threads(cores);
  lesson.check("loop", plain::dot(a, b), known_answer, as_published);
  check_answer(lesson, "SIMD", on_one_core, numbers);
  check_answer(lesson, threads_label(), dot(a, b), numbers);
}

Race the_race(Lesson& lesson, const Matrix& numbers) {
  lesson.section("The race");
  lesson.say(
      "`time_each` runs each job several times and keeps the median, the "
      "middle time, with a ± for how much the others differ. The second "
      "function in a pair sets the job up.");
  lesson.show("race");
  Race times = race(numbers);
  lesson.figure(BarChart{
      .title = "Time for one dot product (shorter is better)",
      .bars = {bar_for("loop", times.loop, times.size),
               bar_for("SIMD", times.simd, times.size),
               bar_for(threads_label(), times.all_cores, times.size)}});
  lesson.say(
      "A ms is a thousandth of a second and a µs a millionth. GB/s is the "
      "gigabytes of a and b read each second. To time this yourself, "
      "`bench/dot.cpp` has the same race as a small program: run it with "
      "`./learn run dot`.");
  if (!check_not_busy(lesson, times.all())) return times;
  lesson.say(
      "On one core, SIMD ({}) is {} "
      "the loop.",
      simd_target(), describe_speed(times.simd, times.loop));
  if (threads() > 1) {
    lesson.say("With {} threads it is {} the loop.", threads(),
               describe_speed(times.all_cores, times.loop));
  } else {
    lesson.say(
        "This run has one thread, so the last two bars time the same "
        "work.");
  }
  return times;
}

std::optional<PythonDot> and_python(Lesson& lesson, const Matrix& numbers) {
  constexpr double published_loop_ms = 2154.67;
  constexpr double published_numpy_ms = 14.83;
  constexpr std::size_t longest_python_loop = 5 * ten_million;

  lesson.section("The same race in Python");
  lesson.say(
      "A classic demonstration races a Python loop against `np.dot` on ten "
      "million elements. The first row is a published run of it, from "
      "another "
      "machine.");
  const bool too_long = numbers.cols() > longest_python_loop;
  std::optional<PythonDot> python;
  if (!too_long) {
    const Progress waiting("running the Python loop");
    python = time_python_dot(threads(), numbers.cols());
  }

  Table table{{"run", "elements", "Python loop", "`np.dot`", "ratio"}};
  table.rows.push_back(
      {"published", format_integer(ten_million),
       fmt::format("{} ms", published_loop_ms),
       fmt::format("{} ms", published_numpy_ms),
       format_ratio(published_loop_ms / published_numpy_ms)});
  if (python) {
    table.rows.push_back(
        {"measured here", format_integer(static_cast<double>(numbers.cols())),
         format_timing(python->loop), format_timing(python->numpy),
         format_ratio(speedup(python->numpy, python->loop))});
  }
  lesson.table(table);

  if (python) {
    lesson.say(
        "The Python loop is slow, so it ran once, timed a fifth at a time.");
    check_answer(lesson, "Python loop", python->loop_answer, numbers);
    check_answer(lesson, "`np.dot`", python->numpy_answer, numbers);
  } else if (too_long) {
    lesson.say(
        "At this size the Python loop would keep you waiting too long.");
  } else {
    lesson.say(
        "No Python with NumPy was found here. Install NumPy, and this lesson "
        "will rerun the race on your machine.");
  }
  return python;
}

void where_the_gain_comes_from(Lesson& lesson, const Race& times,
                               const std::optional<PythonDot>& python) {
  lesson.section("Where the gain comes from");
  lesson.say(
      "Python's loop runs in an **interpreter**, a program that looks up "
      "types and builds an object for every product. `np.dot` hands the work "
      "to a library of vector routines, called a **BLAS**. A tuned BLAS "
      "changes three things at once: it is compiled, it uses SIMD, and it "
      "can "
      "use threads. Our C++ makes those changes one at a time, so each can "
      "be measured.");

  if (!check_not_busy(lesson, times.all()) ||
      !check_conclusive(lesson, times.all_cores, times.loop))
    return;

  Table gains{{"change", "from", "to", "gain"}};
  const auto add_step = [&](const char* change, const Timing& from,
                            const Timing& to) {
    gains.rows.push_back({change, format_timing(from), format_timing(to),
                          format_ratio(speedup(to, from))});
  };
  if (python) {
    add_step("drop the interpreter", python->loop, times.loop);
  }
  add_step("use SIMD", times.loop, times.simd);
  add_step("use all the threads", times.simd, times.all_cores);
  add_step("together (the gains multiply)",
           python ? python->loop : times.loop, times.all_cores);
  lesson.table(gains);

  const double parallel = speedup(times.all_cores, times.loop);
  if (!python) {
    lesson.aside(
        "NumPy's whole gain is often credited to parallel hardware, which "
        "gives {} here. The published ratio also includes the interpreter, "
        "which is usually the larger part.",
        format_ratio(parallel));
    return;
  }
  const double interpreter = speedup(times.loop, python->loop);
  lesson.aside(
      "NumPy's whole gain is often credited to parallel hardware. Here the "
      "hardware gives {} and dropping the interpreter {}, so {} of the gain "
      "is the interpreter.",
      format_ratio(parallel), format_ratio(interpreter),
      interpreter > parallel ? "most" : "part");
  if (python->numpy_is_scalar) {
    lesson.say(
        "Your NumPy makes only the first change. Its rounding shows that it "
        "adds one product at a time, as the untuned **reference BLAS** does. "
        "Install OpenBLAS, and `np.dot` will gain from the hardware too.");
  }
}

// The fastest cache with room for that many bytes.
std::optional<Cache> cache_that_holds(double bytes) {
  for (const Cache& cache : hardware().caches) {
    if (bytes <= static_cast<double>(cache.bytes)) return cache;
  }
  return std::nullopt;
}

void a_size_that_fits(Lesson& lesson, const Race& large) {
  const Race small = race(numpy_vectors(1000));
  lesson.section("What holds SIMD back?");
  lesson.say(
      "A core can multiply only the numbers that have reached it. Main "
      "memory is far away, so each core keeps recent data in small, fast "
      "stores called **caches**. The fastest, **L1**, usually holds 32 kB or "
      "more. Repeat the race with vectors that fit in it:");

  Table table{{"elements", "data", "loop", "SIMD", "gain"}};
  for (const Race* times : {&small, &large}) {
    const double bytes = bytes_of(times->size);
    table.rows.push_back({format_integer(static_cast<double>(times->size)),
                          format_bytes(bytes),
                          format_bandwidth(bytes, times->loop.seconds) + " " +
                              format_spread(times->loop),
                          format_bandwidth(bytes, times->simd.seconds) + " " +
                              format_spread(times->simd),
                          format_ratio(speedup(times->simd, times->loop))});
  }
  lesson.table(table);

  if (!check_conclusive(lesson, small.simd, small.loop) ||
      !check_conclusive(lesson, large.simd, large.loop))
    return;
  const double in_cache = speedup(small.simd, small.loop);
  const double at_size = speedup(large.simd, large.loop);
  const bool held_back = in_cache > 1.3 * at_size;
  const std::optional<Cache> cache = cache_that_holds(bytes_of(large.size));
  // Where the system does not describe its caches, only a large run is sure.
  const bool beyond_caches =
      hardware().caches.empty() ? large.size >= ten_million : !cache;
  if (held_back && cache && cache->level > 1) {
    lesson.say(
        "The same kernel gains {} on the small vectors and only {} on the "
        "large ones. Those have outgrown L1 but still fit in **L{}**, a "
        "larger and slower cache, so the lanes wait for it. Main memory is "
        "slower again, and becomes the limit once the vectors outgrow every "
        "cache.",
        format_ratio(in_cache), format_ratio(at_size), cache->level);
  } else if (held_back && beyond_caches) {
    lesson.say(
        "The same kernel gains {} on the small vectors and only {} on the "
        "large ones. There its lanes stand idle, waiting for numbers: "
        "**memory is the limit**, and faster arithmetic would not help. More "
        "cores still can, since one core alone seldom fetches all that "
        "memory can deliver.",
        format_ratio(in_cache), format_ratio(at_size));
  } else {
    lesson.say(
        "The gain is {} in the first row and {} in the second, so this run "
        "does not show memory holding SIMD back. It does once the vectors "
        "outgrow the caches and the lanes can multiply faster than memory "
        "can deliver.",
        format_ratio(in_cache), format_ratio(at_size));
  }
  lesson.say(
      "The gain in the cache can exceed the number of lanes, because the "
      "tuned kernel keeps several running sums going at once. Lesson 15 "
      "explains that, and lesson 16 measures your memory.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Check the answer first, then time it.",
       "Vectorizing a Python loop can bring three gains that multiply: "
       "compiled "
       "code, SIMD and cores.",
       "SIMD gains most on data in the cache. Beyond the caches, a dot "
       "product can go no faster than memory."});
  lesson.questions(
      {{"A dot product is limited by memory. You move to a CPU with twice "
        "the lanes and the same memory. What happens to the time?",
        {"It halves", "It hardly changes", "It doubles"},
        'b',
        "The same bytes must arrive at the same rate. The extra lanes only "
        "wait."},
       {"What would speed up that dot product?",
        {"Storing the numbers as 4-byte floats", "Writing out every term",
         "A faster multiplier"},
        'a',
        "It halves the bytes to read. Lesson 18 shows what that costs in "
        "accuracy."},
       {"`np.dot` is over 100 times as fast as a Python loop. Should you "
        "expect the same gain over a C++ loop?",
        {"Yes, since both loops do the same arithmetic",
         "No, since the C++ loop has no interpreter to lose"},
        'b',
        "Only the gains from SIMD and cores are left. A speed-up means "
        "little until you know its baseline."}});
  lesson.try_this(
      "run `./learn 4 --size 1e4` (that is 10⁴), then `1e5` and `1e6`. At "
      "what size do threads start to help, and where does SIMD's gain fall?");
  lesson.exercises({"simd_dot"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(4);
  std::size_t size = ten_million;
  // Two doubles for each element here, and two more in Python.
  lesson.add_size_option(size, 4 * sizeof(double), "Elements in each vector");
  return lesson.run(argc, argv, [&] {
    lesson.opening("How much faster is vectorized code, and why?");
    const Matrix numbers = [&] {
      const Progress waiting("drawing random numbers");
      return numpy_vectors(size);
    }();
    the_problem(lesson, numbers);
    const Race times = the_race(lesson, numbers);
    const auto python = and_python(lesson, numbers);
    where_the_gain_comes_from(lesson, times, python);
    a_size_that_fits(lesson, times);
    wrap_up(lesson);
  });
}
