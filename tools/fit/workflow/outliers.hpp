// Rows that decide the whole fit, as one with a mistyped value does.
#pragma once

#include "lanefit/uncertainty.hpp"
#include "tools/fit/workflow/problem.hpp"

namespace lanefit::workflow {

// Adds a warning for each: by its values, its residual or its leverage.
// `target` summarizes y.
void find_outliers(const Problem& problem, const Uncertainty& exact,
                   const ColumnSummary& target, Warnings& warnings);

}  // namespace lanefit::workflow
