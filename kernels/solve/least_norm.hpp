// With dependent features the solution is not unique. This selects the
// minimum-norm one.
#pragma once

#include <functional>

#include "solve/factor.hpp"

namespace lanefit {

// Turns weights that use the basis alone into those of minimum Σwⱼ², in the
// original units, that make the same predictions. It is a linear map, so it
// serves for a correction to the weights too.
using LeastNormMap = std::function<void(std::vector<double>& w)>;

// Empty if no feature is dependent. `data` and `factor` must outlive it.
LeastNormMap make_least_norm_map(const StandardizedData& data,
                                 const Factorization& factor);

}  // namespace lanefit
