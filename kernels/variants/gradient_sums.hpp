// Code shared by the gradient variants.
#pragma once

#include <utility>
#include <vector>

#include "lanefit/model.hpp"
#include "runtime/checks.hpp"
#include "simd/kernels.hpp"

namespace lanefit::variants {

using simd::ErrorSums;

// Adds Σe·x to dw, and returns Σe and Σe².
using SumKernel = ErrorSums (*)(MatrixView x, const double* y,
                                const double* w, double b, double* dw);

// Adds the rows from i on, which are too few for a variant's vectorized loop.
inline ErrorSums add_remainder_rows(std::size_t i, MatrixView x,
                                    const double* y, const double* w,
                                    double b, double* dw, ErrorSums sums) {
  for (; i < x.rows; ++i) {
    const double e = simd::dot(w, x.row(i).data(), x.cols) + b - y[i];
    simd::axpy(e, x.row(i).data(), dw, x.cols);  // dw += e·row
    sums.errors += e;
    sums.squares += e * e;
  }
  return sums;
}

// Runs a variant, and turns its sums over m rows into means.
inline Gradient compute_mean_gradient(SumKernel kernel, MatrixView x,
                                      Values y, const Model& model) {
  require_shape("gradient", x, "y", y.size(), x.rows);
  require_shape("gradient", x, "w", model.w.size(), x.cols);
  std::vector<double> dw(x.cols);
  const auto [errors, squares] =
      kernel(x, y.data(), model.w.data(), model.b, dw.data());
  const auto m = static_cast<double>(x.rows);
  for (double& derivative : dw) {
    derivative /= m;
  }
  return {std::move(dw), errors / m, squares / (2 * m)};
}

}  // namespace lanefit::variants
