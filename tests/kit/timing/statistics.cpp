#include <stdexcept>

#include "kit/timing/format.hpp"
#include "kit/timing/hardware.hpp"
#include "kit/timing/sampler.hpp"
#include "tests/support/catch.hpp"

namespace lanefit::kit {

TEST_CASE("one interruption moves neither median nor spread") {
  const Timing timing = summarize_samples({10, 9, 1000, 11, 8});
  CHECK(timing.seconds == 10);
  CHECK(timing.spread == 0.1);
  CHECK(timing.samples == std::vector<double>{10, 9, 1000, 11, 8});
  CHECK(summarize_samples({1, 3}).seconds == 2);
  CHECK(summarize_samples({7}).spread == 0);
  CHECK_THROWS_AS(summarize_samples({}), std::invalid_argument);
}

TEST_CASE("a difference counts only beyond 5% and the spreads") {
  CHECK(compare({1.0}, {1.04}) == Verdict::no_difference);
  CHECK(compare({1.04}, {1.0}) == Verdict::no_difference);
  CHECK(compare({1.0}, {1.06}) == Verdict::faster);
  CHECK(compare({1.06}, {1.0}) == Verdict::slower);
  CHECK(compare({1.0, 0.1}, {1.15, 0.1}) == Verdict::inconclusive);
  CHECK(compare({1.0, 0.05}, {1.08, 0.05}) == Verdict::no_difference);
  CHECK(compare({1.0, 0.1}, {1.25, 0.1}) == Verdict::faster);
}

TEST_CASE("paired samples are judged by their ratios") {
  const auto compare_paired = [](std::vector<double> a,
                                 std::vector<double> b) {
    Timing subject = summarize_samples(std::move(a));
    Timing baseline = summarize_samples(std::move(b));
    subject.group = baseline.group = 1;
    return compare(subject, baseline);
  };
  const std::vector<double> drifting{1, 1, 2, 4, 8, 8};
  CHECK_FALSE(is_reliable(summarize_samples(drifting)));
  CHECK(compare_paired(drifting, {2, 2, 4, 8, 16, 16}) == Verdict::faster);
  CHECK(compare_paired({3, 3, 6, 12, 24, 24}, drifting) == Verdict::slower);
  CHECK(compare_paired(drifting, {1.1, 0.9, 2, 4.1, 7.9, 8}) ==
        Verdict::no_difference);
  CHECK(compare_paired(drifting, {8, 8, 4, 2, 1, 1}) ==
        Verdict::inconclusive);
  // A slow job has a sample in every other round.
  CHECK(compare_paired({3, 6, 24}, drifting) == Verdict::slower);
  // Three rounds that agree in sign can still be chance.
  CHECK(compare_paired({1, 1, 1}, {1.02, 1.3, 1.6}) == Verdict::inconclusive);
}

TEST_CASE(
    "an unreliable time is inconclusive, unless the difference is large") {
  const Timing steady = summarize_samples({8, 8, 8, 8, 8, 8});
  const Timing drifting = summarize_samples({12, 12, 12, 7, 7, 7});
  for (const Timing& unreliable : {drifting, summarize_samples({5, 9, 30})}) {
    CHECK_FALSE(is_reliable(unreliable));
    CHECK(compare(steady, unreliable) == Verdict::inconclusive);
    CHECK(describe_speed(unreliable, steady) ==
          "timed too unsteadily to set against");
  }
  // Lesson 14's first call, against the later ones.
  CHECK(compare(summarize_samples({230}), drifting, 0.5) == Verdict::slower);
  CHECK(is_reliable(summarize_samples({9, 9, 9, 90, 9, 9})));

  Timing busy = summarize_samples({90, 90, 90});
  CHECK(compare(steady, busy) == Verdict::faster);
  busy.busy = true;
  CHECK(compare(steady, busy) == Verdict::inconclusive);
}

TEST_CASE("samples keep account of the cores used") {
  SampledJob job{.threads = 2, .calls = 2};
  job.add_sample({.elapsed = 2, .processor = 4});
  CHECK(format_spread(job.summarize()) == "±?");
  job.add_sample({.elapsed = 6, .processor = 8});
  CHECK(job.summarize().seconds == 2);
  CHECK(job.summarize().cores == 1.5);
}

TEST_CASE("measurements are written to three digits") {
  CHECK(format_seconds(0.62e-9) == "0.62 ns");
  CHECK(format_seconds(81e-9) == "81.0 ns");
  CHECK(format_seconds(999.7e-9) == "1.00 µs");
  CHECK(format_seconds(9.999e-3) == "10.0 ms");
  CHECK(format_seconds(12345) == "12,345 s");
  CHECK(format_timing({4.9e-3, 0.021}) == "4.90 ms ±2%");
  CHECK(format_ratio(0.004) == "0.004×");
  CHECK(format_ratio(1234567) == "1,234,567×");
  CHECK(format_bytes(64) == "64 B");
  CHECK(format_bytes(160e6) == "160 MB");
  CHECK(format_bandwidth(160e6, 5e-3) == "32.0 GB/s");
  CHECK(describe_caches({{1, 48 << 10}, {2, 1280 << 10}}) ==
        "L1 48 KiB, L2 1.25 MiB");
  CHECK(describe_caches({}) == "unknown");
}

TEST_CASE("the words follow the verdict") {
  CHECK(describe_speed({1}, {2}) == "2.00× as fast as");
  CHECK(describe_speed({3}, {2}) == "1.50× slower than");
  CHECK(describe_speed({1}, {1.01}) == "not significantly different from");
  CHECK(explain_verdict(Verdict::slower, Verdict::slower, "a", "b") == "a");
  CHECK(explain_verdict(Verdict::no_difference, Verdict::slower, "a", "b") ==
        "b");
  CHECK(explain_verdict(Verdict::inconclusive, Verdict::slower, "a", "b")
            .empty());
}

}  // namespace lanefit::kit
