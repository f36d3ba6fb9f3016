// The one sampler, for jobs in this process and in others. The jobs take
// turns, a sample each, so that a slow moment falls on all of them alike.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "kit/timing/timing.hpp"

namespace lanefit::kit {

// What two clocks gave for one batch of calls, in seconds.
struct TimeSample {
  double elapsed = 0.0;
  double processor = 0.0;  // summed over the threads
};

struct Budget {
  // Roughly the time to spend on each job. One too slow for that still gets
  // `min_samples`.
  double seconds = 0.15;
  std::size_t min_samples = 3;
  std::size_t max_samples = 11;
  // No further samples are started after all the jobs have taken this long.
  double retry_seconds = 2.0;
};

struct SampledJob {
  std::function<TimeSample(std::int64_t calls)> time_calls;
  std::function<void()> set_up;  // untimed, before each sample
  int threads = 1;               // that it asks for
  std::int64_t calls = 1;        // in a sample
  double sample_seconds = 0.0;   // the shortest sample so far
  std::vector<TimeSample> samples;

  // Chooses `calls`, so that a sample lasts about `target_seconds`.
  void calibrate_calls(double first_call_seconds, double target_seconds);
  void add_sample(const TimeSample& sample);
  Timing summarize() const;
};

// Gives each job its samples. A slow one skips some rounds, evenly.
void sample_in_rounds(std::span<SampledJob> jobs, const Budget& budget);

std::vector<Timing> summarize_jobs(std::span<const SampledJob> jobs);

// Both of those. It starts again if a job lost its cores, and marks that job
// as busy if that lasts. It adds samples while a comparison is inconclusive.
std::vector<Timing> measure_jobs(std::span<SampledJob> jobs,
                                 const Budget& budget);

}  // namespace lanefit::kit
