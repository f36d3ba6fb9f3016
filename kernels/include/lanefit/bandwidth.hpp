// Peak memory bandwidth. These move bytes with almost no arithmetic, so a
// kernel that needs the same bytes cannot be much faster.
#pragma once

#include <span>

#include "lanefit/matrix.hpp"

namespace lanefit {

// Reads every value of a and b once, and returns their sum as a checksum.
double read_once(Values a, Values b = {});

// Reads every value of `in` and fills `out` with ones, a block of each in
// turn. Returns the sum of `in`.
double read_and_write(Values in, std::span<double> out);

}  // namespace lanefit
