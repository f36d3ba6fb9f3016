// Runs the cases, one group at a time.
#pragma once

#include <vector>

#include "suite/google.hpp"
#include "suite/plan.hpp"

namespace lanefit::bench {

// Adds to the measurements, failures and skips of `results`, and shows
// progress on standard error.
void run_cases(std::vector<Case> cases, const RunConfig& config,
               const GoogleFlags& flags, Results& results);

}  // namespace lanefit::bench
