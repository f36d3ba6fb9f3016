// Rows whose leverage h is so near 1 that subtracting it from 1 leaves few
// digits, as for a row with one huge value. There are at most as many as the
// fit has unknowns.
#pragma once

#include <vector>

#include "solve/fit_state.hpp"

namespace lanefit {

struct HighLeverageRow {
  std::size_t index = 0;
  double one_minus_leverage = 0.0;
  // What each scaled weight, and b, gain for 1 more of this row's target.
  Model influence;
};

// The indices at which `values` equal `value`.
std::vector<std::size_t> find_indices(Values values, double value);

// Those of the `candidates` whose leverage is not truly 1. Also replaces
// their entries of fitted.errors, which are as tiny as 1 − h, by accurate
// ones. Each takes a few passes over the data.
std::vector<HighLeverageRow> resolve_high_leverage(
    FitState& fitted, const std::vector<std::size_t>& candidates);

}  // namespace lanefit
