#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "lanefit/statistics.hpp"

namespace lanefit {

// `summarize`, with errors that name the user's call and argument.
std::vector<ColumnSummary> summarize_argument(const char* caller,
                                              const char* name, MatrixView x);

// The features, and then the target.
std::vector<ColumnSummary> summarize_with_target(const char* caller,
                                                 MatrixView x, Values y);

// A power of two that brings `size` near 1. Multiplying by it is exact, and
// keeps squares from overflowing or underflowing.
inline double get_unit_scale(double size) {
  if (size == 0) return 1.0;
  return std::ldexp(1.0, -std::clamp(std::ilogb(size), -1022, 1022));
}

}  // namespace lanefit
