#include "kit/timing/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "kit/timing/contention.hpp"

namespace lanefit::kit {
namespace {

// In a call this long, refilling the caches and waking the threads are lost.
constexpr double no_warm_up_seconds = 0.02;

bool has_inconclusive_pair(std::span<const Timing> timings) {
  for (std::size_t i = 0; i < timings.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      // A job alone has only its own steadiness to go by.
      if (timings.size() == 1
              ? !is_reliable(timings[i])
              : !is_conclusive(compare(timings[i], timings[j])))
        return true;
    }
  }
  return false;
}

}  // namespace

void SampledJob::calibrate_calls(double first_call_seconds,
                                 double target_seconds) {
  sample_seconds = first_call_seconds;
  if (first_call_seconds >= 4 * target_seconds) return;
  // A trial of a quarter of the length is enough to scale up from.
  while ((sample_seconds = time_calls(calls).elapsed) < target_seconds / 4) {
    calls *= 4;
  }
  const double call_seconds = sample_seconds / static_cast<double>(calls);
  calls = std::llround(std::ceil(target_seconds / call_seconds));
  sample_seconds = call_seconds * static_cast<double>(calls);
}

void SampledJob::add_sample(const TimeSample& sample) {
  // A call can be shorter than one tick of the clock.
  samples.push_back({std::max(sample.elapsed, 1e-9), sample.processor});
  const double elapsed = samples.back().elapsed;
  if (sample_seconds == 0 || elapsed < sample_seconds)
    sample_seconds = elapsed;
}

Timing SampledJob::summarize() const {
  std::vector<double> seconds;
  seconds.reserve(samples.size());
  TimeSample total;
  for (const auto& [elapsed, processor] : samples) {
    seconds.push_back(elapsed / static_cast<double>(calls));
    total = {total.elapsed + elapsed, total.processor + processor};
  }
  Timing timing = summarize_samples(seconds);
  timing.threads = threads;
  timing.cores = total.processor / total.elapsed;
  return timing;
}

void sample_in_rounds(std::span<SampledJob> jobs, const Budget& budget) {
  const std::size_t rounds = budget.max_samples;
  std::vector<std::size_t> counts;
  // A lone sample is a first call that was slow enough to count.
  for (const SampledJob& job : jobs)
    counts.push_back(job.samples.size() == 1 ? 1 : 0);
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t k = 0; k < jobs.size(); ++k) {
      SampledJob& job = jobs[k];
      const double sample_count =
          std::clamp(std::floor(budget.seconds / job.sample_seconds),
                     static_cast<double>(budget.min_samples),
                     static_cast<double>(rounds));
      if (static_cast<double>(counts[k] * rounds) >=
          static_cast<double>(round + 1) * sample_count)
        continue;
      ++counts[k];
      if (job.set_up) job.set_up();
      // Another job has just had the caches.
      if (job.sample_seconds / static_cast<double>(job.calls) <
          no_warm_up_seconds)
        job.time_calls(job.calls / 3 + 1);
      job.add_sample(job.time_calls(job.calls));
    }
  }
}

std::vector<Timing> summarize_jobs(std::span<const SampledJob> jobs) {
  static int last_group = 0;
  ++last_group;
  std::vector<Timing> timings;
  for (const SampledJob& job : jobs) {
    timings.emplace_back(job.summarize()).group = last_group;
  }
  return timings;
}

std::vector<Timing> measure_jobs(std::span<SampledJob> jobs,
                                 const Budget& budget) {
  // On a machine that stays busy, more attempts would only treble the wait.
  static bool was_busy = false;
  double seconds = 0.0;
  for (int attempt = 1;; ++attempt) {
    const double start = read_clock(CLOCK_MONOTONIC);
    sample_in_rounds(jobs, budget);
    seconds += read_clock(CLOCK_MONOTONIC) - start;
    std::vector<Timing> timings = summarize_jobs(jobs);
    mark_contended(timings);
    const bool is_busy = is_any_busy(timings);
    const bool should_retry = is_busy ? !was_busy
                                      : seconds < budget.retry_seconds &&
                                            has_inconclusive_pair(timings);
    if (!should_retry || attempt == 3) {
      was_busy = is_busy;
      return timings;
    }
    if (!is_busy) continue;
    for (SampledJob& job : jobs)
      job.samples.clear();
  }
}

}  // namespace lanefit::kit
