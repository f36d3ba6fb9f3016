// Determines how a correct SIMD answer computes its results. Rounding depends
// on the summation order, so chosen inputs reveal whether it uses lanes and
// how many accumulators it keeps. The harness traces its memory accesses.
#pragma once

#include "tools/check/trial.hpp"

namespace lanefit::checker {

Inputs make_method_probes(const Exercise& exercise, size_t lanes);

// `trials` are finished runs of those probes, one on each target.
std::optional<Mistake> diagnose_method(const Exercise& exercise,
                                       const std::vector<Trial>& trials);

}  // namespace lanefit::checker
