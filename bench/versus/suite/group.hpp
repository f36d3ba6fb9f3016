// A group is the cases of one job and shape. Their workers run at once and
// their samples are interleaved, so that a temporary slowdown of the machine
// affects all of them equally.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "suite/plan.hpp"

namespace lanefit::bench {

struct SamplingOptions {
  bool only_verify = false;  // the call that is verified is the only sample
  double sample_seconds = 0.01;
  std::int64_t calls = 0;  // per sample; 0 derives it from sample_seconds
  std::size_t max_samples = 7;
  std::size_t min_samples = 3;
  double seconds = 0.5;  // for all of a case's samples, if it is slow
};

// Adds each case to the measurements, the failures or the skips.
void run_group(std::span<const Case> cases, std::uint64_t seed,
               const SamplingOptions& sampling, Results& results);

}  // namespace lanefit::bench
