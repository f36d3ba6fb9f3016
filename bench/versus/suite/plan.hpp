// The list of benchmark cases in a run.
#pragma once

#include <string>
#include <vector>

#include "jobs/common/job.hpp"
#include "suite/environment.hpp"

namespace lanefit::bench {

struct Case {
  const Job* job = nullptr;
  Implementation implementation;
  std::vector<std::string> program;  // its worker
  Measurement measurement;           // complete except for the timing
  bool is_user_kernel = false;
};

// A kernel from `--with FILE`. It is timed on one thread, beside only
// lanefit, OpenBLAS and the ceiling.
struct UserKernel {
  Implementation implementation;
  Command program;
  // The first SIMD exercise may assume that the length is a multiple of the
  // lane count.
  bool whole_vectors_only = false;
};

// Cases on the same data are adjacent, so that a ratio compares times taken
// seconds apart. A shape too large for this machine is named in
// `results.skipped`.
std::vector<Case> plan_cases(const std::vector<const Job*>& jobs,
                             const std::vector<UserKernel>& user_kernels,
                             const RunConfig& config, Results& results);

}  // namespace lanefit::bench
