#include "kit/timing/measure.hpp"

#include <cmath>
#include <cstdlib>
#include <string_view>

#include "kit/timing/contention.hpp"
#include "lanefit/machine.hpp"

namespace lanefit::kit {
namespace {

TimeSample time_calls(const Timed& job, std::int64_t count) {
  const double processor = read_clock(CLOCK_PROCESS_CPUTIME_ID);
  const double start = read_clock(CLOCK_MONOTONIC);
  job.run(count);
  const double end = read_clock(CLOCK_MONOTONIC);
  return {end - start, read_clock(CLOCK_PROCESS_CPUTIME_ID) - processor};
}

int count_requested_threads(const Timed& job) {
  const int current = threads();
  set_threads(1);
  if (job.before) job.before();
  const int requested = threads();
  set_threads(current);
  return requested;
}

std::string_view get_minimal_setting() {
  const char* value = std::getenv("LANEFIT_MINIMAL_TIMING");
  return value != nullptr ? value : "";
}

// As described in measure.hpp.
void inject_samples(std::span<SampledJob> jobs) {
  const auto has_word = [](std::string_view word) {
    return get_minimal_setting().find(word) != std::string_view::npos;
  };
  const double factor = has_word("rising")    ? 3.0
                        : has_word("falling") ? 1 / 3.0
                                              : 1.0;
  if (factor == 1 && !has_word("equal") && !has_word("noisy")) return;
  constexpr std::size_t count = 61;  // a prime, so each stride permutes them
  for (std::size_t k = 0; k < jobs.size(); ++k) {
    const bool is_noisy =
        has_word("noisy") && (!has_word("half") || 2 * k < jobs.size());
    jobs[k].samples.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const double rank = static_cast<double>(i * (k + 1) % count) - 30;
      const double seconds =
          1e-3 * std::pow(factor, k) * (is_noisy ? std::exp2(rank) : 1.0);
      jobs[k].samples.push_back({seconds, seconds});
    }
  }
}

}  // namespace

bool minimal_timing() {
  return !get_minimal_setting().empty();
}

std::vector<Timing> time_each(const std::vector<Timed>& jobs,
                              const Budget& budget) {
  std::vector<SampledJob> sampled;
  sampled.reserve(jobs.size());
  for (const Timed& job : jobs) {
    sampled.push_back(
        {.time_calls = std::bind_front(time_calls, std::cref(job)),
         .set_up = job.before,
         .threads = count_requested_threads(job)});
    // The first call pays for page faults, cold caches and starting threads.
    if (job.before) job.before();
    const TimeSample first_call = time_calls(job, 1);
    if (minimal_timing()) {
      sampled.back().add_sample(first_call);
    } else {
      sampled.back().calibrate_calls(
          first_call.elapsed,
          0.7 * budget.seconds / static_cast<double>(budget.max_samples));
    }
  }
  if (!minimal_timing()) return measure_jobs(sampled, budget);

  inject_samples(sampled);
  std::vector<Timing> timings = summarize_jobs(sampled);
  for (Timing& timing : timings) {
    timing.busy =
        get_minimal_setting().find("busy") != std::string_view::npos;
  }
  return timings;
}

Timing time_one(const Timed& job, const Budget& budget) {
  return time_each({job}, budget).front();
}

}  // namespace lanefit::kit
