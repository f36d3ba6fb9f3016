#pragma once

#include <string>

#include "tools/fit/workflow/predictions.hpp"

namespace lanefit::workflow {

// One line of ASCII. Each number reads back as the very same double.
std::string to_json(const Problem& problem, const Fit& fit,
                    const Predictions& predictions);

}  // namespace lanefit::workflow
