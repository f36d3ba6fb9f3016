// Lesson 16: what caches and memory allow, and how to predict which limit a
// kernel will meet.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/hardware.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/bandwidth.hpp"
#include "lanefit/machine.hpp"
#include "variants/dot.hpp"
#include "variants/fma_probe.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;
using namespace lanefit::variants;

constexpr std::size_t kibibyte = 1024;
constexpr std::size_t mebibyte = 1024 * kibibyte;
constexpr std::size_t fits_l1 = 16 * kibibyte;
constexpr Budget brief{.seconds = 0.06, .max_samples = 7};

// What one core can do. All predictions are made from these.
struct Limits {
  double latency = 0.0;   // L: seconds from one MulAdd to the next in a chain
  double interval = 0.0;  // T: seconds between independent MulAdds
  double bandwidth = 0.0;       // B: bytes a second from main memory
  std::vector<Timing> sources;  // the times behind them
};

// The dot product's bytes a second, at the two ends of the first plot.
struct Staircase {
  double from_l1 = 0.0;
  double from_memory = 0.0;
  std::vector<Timing> sources;
};

// Several times the largest cache, so that little of it can stay there.
std::size_t bytes_beyond_the_caches() {
  if (minimal_timing()) return mebibyte;
  const auto& caches = hardware().caches;
  const std::size_t largest = caches.empty() ? 0 : caches.back().bytes;
  return std::clamp(std::bit_ceil(8 * largest), 256 * mebibyte,
                    1024 * mebibyte);
}

Values first_bytes(Values data, std::size_t bytes) {
  return data.first(bytes / sizeof(double));
}

double bytes_of(Values data) {
  return static_cast<double>(data.size_bytes());
}

// The dot product of one half of `data` with the other.
auto dot_job(double (*dot_by)(Values, Values), Values data) {
  return [dot_by, a = data.first(data.size() / 2),
          b = data.last(data.size() / 2)] { return dot_by(a, b); };
}

// The MulAdds, a vector at a time, of `each` for every value of `data`.
double steps_for(Values data, double each) {
  return static_cast<double>(data.size()) * each /
         static_cast<double>(simd_lanes());
}

std::vector<Timing> measure(const char* what, const std::vector<Timed>& jobs,
                            const Budget& budget = {}) {
  const Progress waiting(std::string("timing ") + what);
  return time_each(jobs, budget);
}

Axis size_axis() {
  Axis axis{.label = "kB read", .scale = Scale::log};
  for (const Cache& cache : hardware().caches) {
    axis.marks.push_back({fmt::format("L{}", cache.level),
                          static_cast<double>(cache.bytes) / 1000});
  }
  return axis;
}

Staircase the_staircase(Lesson& lesson, Values data) {
  lesson.section("The same kernel at every size");
  lesson.say(
      "Lesson 15 kept its numbers in L1, the nearest cache. Behind it stand "
      "larger and slower ones, and behind those, main memory. Data that you "
      "use again comes from the nearest level that can hold it all. Your "
      "caches: {} (a KiB is 1,024 bytes).",
      describe_caches(hardware().caches));
  lesson.say(
      "Time the library's `dot` on one core, doubling the data each time. To "
      "compare sizes, use **bandwidth**, the bytes read in a second:");
  lesson.formula(
      "bandwidth = 2 vectors · n · 8 bytes / time",
      R"(\text{bandwidth} = \frac{2\ \text{vectors} \cdot n \cdot )"
      R"(8\ \text{bytes}}{\text{time}})");
  const Guess guess = lesson.guess(fmt::format(
      "How many times the bandwidth will it reach on {} as on {}?",
      format_bytes(fits_l1), format_bytes(bytes_of(data))));

  Series speeds{.style = Style::path};
  std::vector<Timed> jobs;
  for (auto bytes = fits_l1 / 4; bytes <= data.size_bytes(); bytes *= 2) {
    speeds.x.push_back(static_cast<double>(bytes) / 1000);
    jobs.emplace_back(dot_job(dot, first_bytes(data, bytes)));
  }
  const auto times = measure("every size", jobs, brief);
  for (std::size_t k = 0; k < times.size(); ++k) {
    speeds.y.push_back(
        gigabytes_per_second(1000 * speeds.x[k], times[k].seconds));
  }
  const double near = speeds.y[2];  // two doublings from the start: fits_l1
  const double far = speeds.y.back();
  Staircase staircase{near * 1e9, far * 1e9, {times[2], times.back()}};
  const bool has_verdict = check_conclusive(lesson, times[2], times.back());
  if (has_verdict) lesson.reveal(guess, near / far);
  lesson.figure(Plot{.title = "The dot product on one core",
                     .x = size_axis(),
                     .y = {.label = "GB/s", .min = 0},
                     .series = {speeds}});
  if (!has_verdict) return staircase;
  lesson.say(
      "It reads {:.0f} GB/s from L1 and {:.0f} GB/s at the largest size. {}",
      near, far,
      near > 1.5 * far
          ? "The instructions are the same throughout: only the distance to "
            "the data has changed. The line can fall before a cache's mark, "
            "since your data is not alone in it."
          : "That is little change: in this run the levels kept up with the "
            "arithmetic, or nearly. The faster the kernel, the more their "
            "differences show.");
  return staircase;
}

// Returns the time of the quickest way to read `data`.
Timing the_ceiling(Lesson& lesson, Values data, const Staircase& staircase) {
  lesson.section("The ceiling");
  lesson.say(
      "Could a cleverer kernel do better on the {}? Time one that reads "
      "every byte and does next to nothing else. It sets a **ceiling** for "
      "anything that needs the same bytes.",
      format_bytes(bytes_of(data)));
  const auto times =
      measure("the ceiling", {dot_job(plain::dot, data), dot_job(dot_1, data),
                              dot_job(dot, data), dot_job(read_once, data)});
  const auto bar = [&](const char* label, const Timing& timing) {
    return Bar{label, 1 / timing.seconds,
               format_bandwidth(bytes_of(data), timing.seconds) + " " +
                   format_spread(timing)};
  };
  lesson.figure(BarChart{
      .title = "Bandwidth on the largest size (longer is better)",
      .bars = {bar("loop", times[0]), bar("1 accumulator", times[1]),
               bar("library", times[2]), bar("only reading", times[3])}});
  const bool library_reads_quicker = times[2].seconds < times[3].seconds;
  Timing ceiling = times[library_reads_quicker ? 2 : 3];
  if (!check_conclusive(lesson, times[2], times[3])) return ceiling;
  if (library_reads_quicker) {
    lesson.say(
        "A ceiling is only the best reading that anyone has measured. Here "
        "that is the library's {}, so from now on it stands for the ceiling.",
        format_bandwidth(bytes_of(data), ceiling.seconds));
  }
  const double share = speedup(times[2], times[3]);
  lesson.say(
      "The library is {} one accumulator, and {} only reading. {}",
      describe_speed(times[2], times[1]), describe_speed(times[2], times[3]),
      share > 0.75
          ? "So near the ceiling, better arithmetic has little left to win. "
            "The kernel is **limited by memory**, and the way forward is to "
            "read fewer bytes."
          : "So memory was not its only limit in this run. A kernel that "
            "does reach the ceiling is **limited by memory**, and can gain "
            "only by reading fewer bytes.");
  const double library = bytes_of(data) / times[2].seconds;
  if (std::abs(library / staircase.from_memory - 1) > 0.1) {
    lesson.say(
        "The plot gave {} for the library on the same data. Timings of "
        "memory wander, so compare only those taken together.",
        format_bandwidth(staircase.from_memory, 1));
  }
  return ceiling;
}

Limits three_numbers(Lesson& lesson, Values data, const Timing& ceiling) {
  lesson.section("Three numbers for a core");
  lesson.say(
      "The dot product does one multiply-add for 16 bytes. To see what more "
      "arithmetic does, take savings accounts that earn interest and a "
      "deposit every year. The years turn the work up, and the bytes stay "
      "the same:");
  lesson.show("fma-latency-probe");
  lesson.say(
      "That is `run_fma_latency_probe`, in which the years form one chain; "
      "`reduce_sum` adds up the lanes. `run_fma_throughput_probe` runs "
      "twelve vectors of accounts side by side. On data in L1 they measure "
      "L and T afresh. Expect other figures than lesson 15's: these steps "
      "load nothing, and the chains are far longer.");

  constexpr std::size_t years = 4000;
  const Values few = first_bytes(data, 3 * kibibyte);
  const double expected = compute_expected_probe_sum(few, years);
  lesson.check_that(
      "both agree with the formula for compound interest",
      std::abs(run_fma_latency_probe(few, years) / expected - 1) < 1e-11 &&
          std::abs(run_fma_throughput_probe(few, years) / expected - 1) <
              1e-11);
  const auto times =
      measure("the arithmetic",
              {[=] { return run_fma_latency_probe(few, years); },
               [=] { return run_fma_throughput_probe(few, years); }});
  Limits limits{.latency = times[0].seconds / steps_for(few, years),
                .interval = times[1].seconds / steps_for(few, years),
                .bandwidth = bytes_of(data) / ceiling.seconds,
                .sources = {times[0], times[1], ceiling}};
  lesson.table(
      {{"number", "meaning", "measured", "spread"},
       {{"L", "from one step to the next in a chain",
         format_seconds(limits.latency), format_spread(times[0])},
        {"T", "between steps that do not wait for each other",
         format_seconds(limits.interval), format_spread(times[1])},
        {"B", "the ceiling's bandwidth",
         format_bandwidth(limits.bandwidth, 1), format_spread(ceiling)}}});
  return limits;
}

void the_roofline(Lesson& lesson, Values data, const Limits& limits) {
  const double peak = 2 * static_cast<double>(simd_lanes()) / limits.interval;
  const double ridge = peak / limits.bandwidth;
  const auto roof = [&](double intensity) {
    return std::min(peak, limits.bandwidth * intensity) / 1e9;
  };
  lesson.section("The roofline");
  lesson.say(
      "A **flop** is one floating-point operation, so a multiply-add is two "
      "in each lane. The peak is {} flops every T, or {:.0f} billion a "
      "second (Gflop/s). A kernel's **intensity** is its flops for each byte "
      "read. Memory can feed only B times that:",
      2 * simd_lanes(), peak / 1e9);
  lesson.formula(
      "flops a second ≤ min(peak, B · intensity)",
      R"(\text{flops a second} \le \min(\text{peak},\ B \cdot \text{intensity}))");

  // A year is 2 flops for 8 bytes. Stop well past the roof's corner.
  Series measured{.label = "throughput probe", .style = Style::points};
  std::vector<Timed> jobs;
  for (std::size_t years = 1; years <= 256; years *= 2) {
    measured.x.push_back(static_cast<double>(years) * 2 / sizeof(double));
    jobs.emplace_back([=] { return run_fma_throughput_probe(data, years); });
    if (years >= 8 && measured.x.back() > 4 * ridge) break;
  }
  const auto times = measure("the roofline", jobs, brief);
  Series line{.label = "the roof"};
  double nearest = 0.0;
  double farthest = INFINITY;
  for (std::size_t k = 0; k < times.size(); ++k) {
    const double flops = measured.x[k] * bytes_of(data);
    measured.y.push_back(flops / times[k].seconds / 1e9);
    nearest = std::max(nearest, measured.y[k] / roof(measured.x[k]));
    farthest = std::min(farthest, measured.y[k] / roof(measured.x[k]));
  }
  constexpr double dot_intensity = 2.0 / (2 * sizeof(double));
  line.x = {std::min(dot_intensity, ridge) / 2, ridge,
            2 * std::max(measured.x.back(), ridge)};
  line.y = {roof(line.x[0]), roof(line.x[1]), roof(line.x[2])};
  lesson.figure(
      Plot{.title = fmt::format("More and more years on {} of accounts",
                                format_bytes(bytes_of(data))),
           .x = {.label = "intensity, flops per byte",
                 .scale = Scale::log,
                 .marks = {{"dot", dot_intensity}}},
           .y = {.label = "Gflop/s", .scale = Scale::log},
           .series = {line, measured}});
  lesson.say(
      "This picture is a **roofline**. Under its slope memory is the limit, "
      "and more arithmetic is nearly free. Under its flat part throughput is "
      "the limit. The dot product's intensity is 2 / 16 = {}.",
      dot_intensity);
  if (!check_reliable(lesson, limits.sources) ||
      !check_reliable(lesson, times))
    return;
  lesson.say(
      "Here the two parts meet at {:.2g} flops per byte. The measured points "
      "reach {:.0f}% to {:.0f}% of the roof{}.",
      ridge, 100 * farthest, 100 * nearest,
      nearest > 1.01 ? ", which is itself a measurement and can be passed"
                     : "");
}

// What you can count in a kernel's source, without running it.
struct Case {
  std::string description;
  Values data;
  double steps = 0.0;      // MulAdds on whole vectors
  double chains = 0.0;     // that run side by side
  double bandwidth = 0.0;  // of the level that holds the data
  Timed job;
};

void predict_and_measure(Lesson& lesson, const Case& kernel,
                         const Limits& limits) {
  const std::vector<std::string> names{"latency", "throughput", "memory"};
  const Guess guess = lesson.guess_among(
      fmt::format("{} Steps: {}. Chains: {}. Data: {}. What will limit it?",
                  kernel.description, format_integer(kernel.steps),
                  kernel.chains, format_bytes(bytes_of(kernel.data))),
      names);
  const std::array times{kernel.steps * limits.latency / kernel.chains,
                         kernel.steps * limits.interval,
                         bytes_of(kernel.data) / kernel.bandwidth};
  const Timing measured = measure("the kernel", {kernel.job}).front();

  const auto* longest = std::max_element(times.begin(), times.end());
  const auto* nearest =
      std::min_element(times.begin(), times.end(), [&](double a, double b) {
        return std::abs(a - measured.seconds) <
               std::abs(b - measured.seconds);
      });
  const bool sound = check_reliable(lesson, limits.sources) &&
                     check_reliable(lesson, {measured});
  if (sound) lesson.reveal_choice(guess, nearest - times.begin());
  BarChart chart{.title = "The three limits, and the real time"};
  for (std::size_t k = 0; k < times.size(); ++k) {
    chart.bars.push_back({names[k], times[k], format_seconds(times[k])});
  }
  chart.bars.push_back(
      {"measured", measured.seconds, format_timing(measured)});
  lesson.figure(chart);

  if (!sound) return;
  const double ratio = measured.seconds / *longest;
  lesson.say("It took {} the prediction.{}", format_ratio(ratio),
             ratio > 1.5
                 ? " Something that the method leaves out cost time too: two "
                   "limits that did not fully overlap, or another program."
             : ratio < 1 / 1.5 ? " So L, T or B was too gloomy for this "
                                 "kernel, perhaps measured at a busy moment."
                               : "");
}

void predict_it_yourself(Lesson& lesson, Values data, const Limits& limits,
                         const Staircase& staircase) {
  lesson.section("Predict it yourself");
  lesson.say(
      "You now have the whole method. Count a kernel's steps, its chains k "
      "and its bytes. Work out three times, and expect the longest:");
  lesson.formula(
      "time ≈ max(steps · L / k,   steps · T,   bytes / B)\n"
      "           latency          throughput   memory",
      R"(\text{time} \approx \max\Big()"
      R"(\underbrace{\text{steps} \cdot L / k}_{\text{latency}},\ )"
      R"(\underbrace{\text{steps} \cdot T}_{\text{throughput}},\ )"
      R"(\underbrace{\text{bytes} / B}_{\text{memory}}\Big))");
  lesson.bullets(
      {"A step handles a whole vector, so `dot` takes n / lanes of them, and "
       "the savings take accounts · years / lanes.",
       "If your step has several operations, charge T for each, but L only "
       "for those in the chain. `sum += (a − b)²` costs two Ts and one L.",
       "B is for main memory. For data that fits in a cache, take the "
       "bandwidth from the first plot."});
  lesson.say(
      "Try three kernels, with L = {}, T = {} and B = {}, or {} from L1. One "
      "GB/s is one byte a nanosecond.",
      format_seconds(limits.latency), format_seconds(limits.interval),
      format_bandwidth(limits.bandwidth, 1),
      format_bandwidth(staircase.from_l1, 1));

  const Values some = first_bytes(data, fits_l1);
  const Values many = data.first(data.size() / 4);
  const std::vector<Case> cases{
      {"The library's `dot` on long vectors.", data, steps_for(data, 0.5), 4,
       limits.bandwidth, dot_job(dot, data)},
      {"`run_fma_latency_probe` for 1,000 years.", some,
       steps_for(some, 1000), 1, staircase.from_l1,
       [=] { return run_fma_latency_probe(some, 1000); }},
      {"`run_fma_throughput_probe` for 100 years.", many,
       steps_for(many, 100), 12, limits.bandwidth,
       [=] { return run_fma_throughput_probe(many, 100); }}};
  for (const Case& kernel : cases) {
    predict_and_measure(lesson, kernel, limits);
  }
  lesson.say(
      "Each limit has its own cure. For latency, add chains. For throughput, "
      "take fewer steps, or use more lanes or cores. For memory, read fewer "
      "bytes.");
}

void race_the_threads(Lesson& lesson, Values data, int cores) {
  lesson.say(
      "Race one thread against a dot product that always splits its work "
      "among {} threads, and against the library's, which chooses.",
      cores);
  const Guess guess =
      lesson.guess(fmt::format("On {}, how many times as long will always "
                               "splitting take as one thread?",
                               format_bytes(fits_l1)));
  const auto alone = [] { set_threads(1); };
  const auto together = [=] { set_threads(cores); };
  std::vector<double> kilobytes;
  std::vector<Timed> jobs;
  bool all_right = true;
  for (auto bytes = fits_l1; bytes <= data.size_bytes(); bytes *= 4) {
    const Values part = first_bytes(data, bytes);
    kilobytes.push_back(bytes_of(part) / 1000);
    jobs.emplace_back(dot_job(dot, part), alone);
    jobs.emplace_back(dot_job(dot_always_threaded, part), together);
    jobs.emplace_back(dot_job(dot, part), together);
    together();
    all_right = all_right && dot_job(dot_always_threaded, part)() ==
                                 dot_job(plain::dot, part)();
  }
  const auto times = measure("the threads", jobs, brief);

  Series always{.label = "always split", .x = kilobytes};
  Series library{.label = "library", .x = kilobytes};
  // The break-even size is known only if all smaller sizes have a verdict.
  std::string break_even =
      "At no size did it gain beyond the noise, as happens when the threads "
      "cannot each have a core to themselves.";
  bool is_searching = true;
  for (std::size_t k = 0; k < kilobytes.size(); ++k) {
    const Timing& one = times[3 * k];
    always.y.push_back(speedup(times[3 * k + 1], one));
    library.y.push_back(speedup(times[3 * k + 2], one));
    const Verdict verdict = compare(times[3 * k + 1], one);
    if (!is_searching || is_no_faster(verdict)) continue;
    is_searching = false;
    const std::string size = format_bytes(1000 * kilobytes[k]);
    break_even =
        verdict == Verdict::faster
            ? "It first gains beyond the noise at " + size + "."
            : "The comparison at " + size +
                  " was inconclusive, so this run cannot say where it "
                  "starts to gain.";
  }
  const std::size_t last = times.size() - 3;
  const bool sound = check_not_busy(
      lesson, {times[0], times[1], times[last], times[last + 1]});
  if (sound && check_conclusive(lesson, times[1], times[0]))
    lesson.reveal(guess, 1 / always.y.front());
  lesson.figure(Plot{
      .title =
          fmt::format("{} threads against one (above 1, they help)", cores),
      .x = size_axis(),
      .y = {.label = "gain", .min = 0, .marks = {{"", 1}}},
      .series = {always, library},
      .rows = 12});
  lesson.check_that("splitting gives the loop's answer", all_right);

  if (!sound) return;
  lesson.say(
      "On {}, always splitting takes {} where one thread takes {}. {} On {} "
      "it is {} one thread.",
      format_bytes(fits_l1), format_timing(times[1]), format_timing(times[0]),
      break_even, format_bytes(1000 * kilobytes.back()),
      describe_speed(times[last + 1], times[last]));
  if (*std::max_element(always.y.begin(), always.y.end()) > 1.1 * cores) {
    lesson.say(
        "A gain above {} is possible: data too large for one core's cache "
        "may fit in those of several.",
        cores);
  }
}

void when_threads_help(Lesson& lesson, Values data, int cores) {
  lesson.section("When threads help, and when they cost");
  lesson.say(
      "Another core brings its own arithmetic, its own L1, and its own "
      "requests to memory. But handing it work and waiting for its answer "
      "takes time, however small the job.");
  if (cores > 1) {
    race_the_threads(lesson, data, cores);
  } else {
    lesson.say(
        "This run has one thread, so there is no race to show. With more, "
        "expect a loss on data that one core reads in under a microsecond, "
        "and a gain on data far larger.");
  }
  lesson.say(
      "One core can wait on only so many requests at once, so a second often "
      "raises B. But all cores share one path to memory, and once that is "
      "full, more of them add nothing.");
  lesson.say(
      "The library therefore cuts a job into blocks that are each worth "
      "waking a thread for, and wakes none for a job of one block. It also "
      "times its threads, and works alone for a while when they lose. The 2 "
      "here is the work for each element: two doubles to read.");
  lesson.show("dot-threads");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A kernel's speed depends on which cache its data fits in.",
       "Set a speed against its ceiling before you try to improve it.",
       "Count steps, chains and bytes. The longest of the three times names "
       "the limit, and the limit names the cure.",
       "Threads have a fixed cost, and share the path to memory."});
  lesson.questions(
      {{"A core has L = 1 ns, T = 0.25 ns and B = 20 GB/s. It sums 800 MB "
        "with one accumulator, in 25 million steps. What limits it?",
        {"Latency", "Throughput", "Memory"},
        'c',
        "Latency allows 25 ms and throughput about 6, but the bytes need 40. "
        "More accumulators would gain nothing."},
       {"The same core sums the same data with the plain loop, in 100 "
        "million steps. What limits it now?",
        {"Latency", "Throughput", "Memory"},
        'a',
        "One chain now needs 100 ms. Large data is not always limited by "
        "memory: do the sum."},
       {"A gradient reads a 1 GB matrix twice, at the ceiling both times. "
        "What could halve its time?",
        {"Twice the lanes", "Twice the accumulators",
         "Doing both jobs on each row while it is in the cache"},
        'c',
        "Only fewer bytes from memory can help. Lesson 17 does just that."}});
  lesson.try_this(
      "run `./learn 16 --simd {}`. First predict which of L, T and B will "
      "change, and which way the roof's corner will move.",
      simd_target() == simd_targets().back() ? simd_targets().front()
                                             : simd_targets().back());
  lesson.exercises({"accumulators"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(16);
  return lesson.run(argc, argv, [&] {
    lesson.opening("What limits a kernel: latency, throughput or memory?");
    const int cores = threads();
    set_threads(1);  // until the last section
    // The values do not affect the time, and ones add up exactly.
    const Matrix ones = [] {
      const Progress waiting("filling memory");
      return Matrix(1, bytes_beyond_the_caches() / sizeof(double), 1.0);
    }();
    const Values data = ones.values();
    const Staircase staircase = the_staircase(lesson, data);
    const Timing ceiling = the_ceiling(lesson, data, staircase);
    const Limits limits = three_numbers(lesson, data, ceiling);
    the_roofline(lesson, data, limits);
    predict_it_yourself(lesson, data, limits, staircase);
    when_threads_help(lesson, data, cores);
    wrap_up(lesson);
  });
}
