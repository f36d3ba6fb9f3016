// `--with FILE`: a user's own kernel in the benchmark. It is compiled as an
// exercise is, and workers/user_kernel.cpp loads it.
#pragma once

#include <string>
#include <vector>

#include "suite/plan.hpp"

namespace lanefit::bench {

// Returns one kernel for each of `files`, named after it. Throws
// std::invalid_argument if the job does not support --with or a file does not
// compile; the compiler's messages then go to standard error.
std::vector<UserKernel> compile_user_kernels(
    const std::vector<std::string>& files,
    const std::vector<const Job*>& jobs);

}  // namespace lanefit::bench
