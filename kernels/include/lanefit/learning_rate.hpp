// Diagnosing a cost history, and choosing the learning rate alpha from it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lanefit/descent.hpp"

namespace lanefit {

enum class Diagnosis {
  settled,         // fell, then flattened
  still_falling,   // too few iterations, or alpha is too small
  never_moved,     // no change beyond rounding
  rising,          // from the first step: alpha is too large, or a sign bug
  fell_then_rose,  // alpha is a little too large
  oscillating,     // up and down repeatedly: mini-batches, or a bug
};

// What a cost history shows. Changes below 1e-12 of the initial cost are
// rounding, and are ignored.
Diagnosis diagnose(double initial_cost, Values costs);

// The same for a whole run, of any length. One that converged has settled. A
// diverging run stops before it records its last increase, which is counted
// too.
Diagnosis diagnose(const Descent& run);

struct RateTrial {
  double alpha = 0.0;
  Descent descent;
  Diagnosis diagnosis = Diagnosis::never_moved;
};

struct RateSearchOptions {
  std::vector<double> rates{0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0};
  std::size_t iterations = 100;
};

struct RateSearch {
  std::vector<RateTrial> trials;  // in the order of the rates given
  // Both are empty if the cost fell steadily at none of the rates.
  std::optional<double> largest_steady;  // the largest at which it did
  std::optional<double> best;  // of those, the one that ended lowest
};

RateSearch search_learning_rate(MatrixView x, Values y,
                                const RateSearchOptions& options = {});

}  // namespace lanefit
