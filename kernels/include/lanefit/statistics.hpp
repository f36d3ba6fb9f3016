#pragma once

#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit {

struct ColumnSummary {
  double min = 0.0;
  double max = 0.0;
  double mean = 0.0;
  double deviation = 0.0;  // σ of the population: it divides by m
  // The true mean minus `mean`. It matters on a column far from zero, where
  // rounding the mean moves it by a visible fraction of σ.
  double mean_remainder = 0.0;
};

// Accurate in any units and at any offset. NaN or infinity throws
// std::invalid_argument naming the row and column.
std::vector<ColumnSummary> summarize(MatrixView x);
ColumnSummary summarize(Values column);

}  // namespace lanefit
