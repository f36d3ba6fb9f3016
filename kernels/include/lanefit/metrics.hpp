// Goodness-of-fit metrics.
#pragma once

#include <optional>

#include "lanefit/matrix.hpp"

namespace lanefit {

// √(Σe²/m): the root mean square error, in the target's units.
double rmse(Values predicted, Values y);

// 1 − Σe²/Σ(y − ȳ)²: the fraction of the target's variance that is explained.
// Empty for a constant target, which has no variance to explain.
std::optional<double> r_squared(Values predicted, Values y);

}  // namespace lanefit
