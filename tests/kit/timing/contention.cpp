#include "kit/timing/contention.hpp"

#include "kit/timing/sampler.hpp"
#include "tests/support/catch.hpp"

namespace lanefit::kit {
namespace {

// Each call of the job gets the next of `script`, and the last for ever.
SampledJob make_scripted_job(std::vector<TimeSample> script) {
  return {.time_calls =
              [script, next = std::size_t{0}](std::int64_t) mutable {
                return script[std::min(next++, script.size() - 1)];
              },
          .sample_seconds = 1};
}

}  // namespace

TEST_CASE("a job is busy only if it lacked cores that it asked for") {
  const auto is_busy = [](double cores, int threads, double availability,
                          double seconds = 1e-3) {
    Timing timing{.seconds = seconds, .threads = threads, .cores = cores};
    mark_contended({&timing, 1}, [=](int) { return availability; });
    return timing.busy;
  };
  CHECK(is_busy(0.5, 1, 1.0));
  CHECK_FALSE(is_busy(0.99, 1, 0.1));
  CHECK_FALSE(is_busy(1.95, 2, 0.1));
  // It may have chosen one thread, or been driven to it.
  CHECK_FALSE(is_busy(1, 2, 1.0));
  CHECK(is_busy(1, 2, 0.75));
  CHECK_FALSE(is_busy(1, 2, 0.75, 1e-8));
  // One of 16 cores is shared with a video call.
  CHECK_FALSE(is_busy(1, 16, 15.5 / 16));
}

TEST_CASE(
    "a job that lost its core is measured again, and is busy if that lasts") {
  const TimeSample quiet{1, 1}, contended{1, 0.5};
  const auto measure_busy = [&](const std::vector<TimeSample>& script) {
    std::vector jobs{make_scripted_job({quiet}), make_scripted_job(script)};
    const auto timings =
        measure_jobs(jobs, {.min_samples = 2, .max_samples = 2});
    CHECK_FALSE(timings[0].busy);
    CHECK(timings[1].samples.size() == 2);
    return timings[1].busy;
  };
  CHECK_FALSE(measure_busy({quiet}));
  CHECK_FALSE(
      measure_busy({contended, contended, contended, contended, quiet}));
  CHECK(measure_busy({contended}));
  CHECK(measure_busy(
      {contended, contended, quiet}));  // no use in waiting again
  CHECK_FALSE(measure_busy({quiet}));
}

TEST_CASE("an inconclusive comparison gets more samples") {
  const TimeSample usual{1, 1}, interrupted{9, 9}, slow{2, 2};
  const auto measure_pair = [&](const std::vector<TimeSample>& script) {
    std::vector jobs{make_scripted_job(script), make_scripted_job({slow})};
    const auto timings = measure_jobs(
        jobs, {.min_samples = 5, .max_samples = 5, .retry_seconds = 1e9});
    CHECK(compare(timings[0], timings[1]) == Verdict::faster);
    return timings[0].samples.size();
  };
  CHECK(measure_pair({usual}) == 5);
  CHECK(measure_pair({usual, interrupted, usual}) == 10);
}

}  // namespace lanefit::kit
