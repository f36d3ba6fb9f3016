// Standard errors and the leave-one-out error assume that the rows are
// independent. Duplicate rows and time series are not.
#pragma once

#include <optional>
#include <string>

#include "lanefit/uncertainty.hpp"
#include "tools/fit/workflow/problem.hpp"

namespace lanefit::workflow {

// A warning that names the evidence, if the rows are clearly dependent.
std::optional<std::string> find_row_dependence(const Problem& problem,
                                               const Uncertainty& exact);

}  // namespace lanefit::workflow
