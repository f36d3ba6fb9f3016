// Included before a user's file, so that plain C++ needs no include, no
// namespace and no extern "C" to be found by its name.
#pragma once

#include "kit/checker/exercise.hpp"

using lanefit::MatrixView;
using std::size_t;

extern "C" {
double simd_dot(const double* w, const double* x, size_t n);
double fused_gradient(MatrixView x, const double* y, const double* w,
                      double b, double* dw);
}
