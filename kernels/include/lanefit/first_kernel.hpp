#pragma once

#include "lanefit/matrix.hpp"

namespace lanefit {

// The dot product in its simplest Highway form: one accumulator, one core. It
// is for reading; `dot` is the tuned one. It does not check lengths.
double simple_simd_dot(Values w, Values x);

}  // namespace lanefit
