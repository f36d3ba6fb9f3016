#pragma once

#include "lanefit/model.hpp"

namespace lanefit {

// `gradient` for loops: it does not check shapes, and reuses g.dw's n values.
void compute_gradient_into(const MatrixView& x, Values y, Values w, double b,
                           Gradient& g);

}  // namespace lanefit
