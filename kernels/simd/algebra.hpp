// The Highway kernels of the solvers. Like those of kernels.hpp, each runs on
// one thread and does not check shapes.
#pragma once

#include <algorithm>
#include <cstddef>

#include "lanefit/machine.hpp"
#include "lanefit/matrix.hpp"

namespace lanefit::simd {

// The rows of a register tile.
inline constexpr std::size_t tile_height = 6;

// The Gram kernels restart each sum after this many terms, which bounds its
// rounding error. That many rows, two vectors wide, also fit in the L1 cache.
inline constexpr std::size_t gram_panel_rows = 128;

// The rows that one QR update processes together.
inline constexpr std::size_t qr_tile_rows = 256;

// The number of rows or columns to allocate for `size`. Register tiles have
// no edge handling, so they extend into the padding. The result is an odd
// number of cache lines, which avoids conflict misses along a column.
inline std::size_t get_padded_size(std::size_t size) {
  const std::size_t unit = std::max<std::size_t>(simd_lanes(), 8);
  const std::size_t overrun = tile_height - 1;
  return (((size + overrun + unit - 1) / unit) | 1U) * unit;
}

// c += sign·aᵀb, on padded matrices.
struct Product {
  MatrixView a;
  MatrixView b;
  Matrix& c;
  double sign = 1.0;
};

// The solvers see n+1 columns, the features and then the target, each as
// z = value·scale − center.
struct ColumnTransform {
  const double* scale;
  const double* center;
  // The rounding error of `center`. Kernels that need exact means subtract it
  // too; the Gram matrix and the residuals are corrected afterwards.
  const double* remainder = nullptr;
};

// Adds the Gram matrix of [Z 1] to the lower triangle of the padded `gram`.
void add_gram(const MatrixView& x, const double* y,
              const ColumnTransform& transform, Matrix& gram);
// The same for the first `size` columns of a padded panel, as they are.
void add_panel_gram(const MatrixView& panel, std::size_t size, Matrix& gram);

// Turns the upper triangle of the first `size` columns of the padded `r` into
// its Cholesky factor, or returns false if it has none.
bool factorize_cholesky(Matrix& r, std::size_t size);
// R⁻ᵀ, padded, of any padded upper triangular R.
Matrix compute_transposed_inverse(const Matrix& r, std::size_t size);

// Updates the (n+1)-square R factor so that RᵀR grows by ZᵀZ.
void update_qr(const MatrixView& x, const double* y,
               const ColumnTransform& transform, double* r_factor);
void merge_r_factors(const double* other, std::size_t size, double* r_factor);

// The description of a fit that both kernels of leverage.cpp take.
struct Projection {
  ColumnTransform transform;
  // Padded. Z times its first `rank` columns is orthonormal.
  const Matrix& directions;
  std::size_t rank;
  double base;       // the leverage that the intercept gives every row
  double tolerance;  // a leverage within this of 1 is reported as 1
};
// Writes each row's leverage h. Column rank + j of `directions`, for j up to
// the rank, gives a row's influence on one weight, and the last is added to
// `base`. Adds Σ(influence·e/(1−h))² to `variances` for each, and
// Σ(e/(1−h))² to the entry after them, excluding the rows where h is 1.
void add_robust_variances(const MatrixView& x, const double* y,
                          const double* e, const Projection& fit, double* h,
                          double* variances);
// Adds each penalty's Σ(e/(1 − h))² to `sums`. Column l of the padded
// `shrinkage` is the fraction of each direction that penalty l removes, and
// of `target_shrinkage` that fraction of the target's coordinate. Writes each
// row's unpenalized 1 − h, but reads it where it is below the tolerance.
void add_ridge_errors(const MatrixView& x, const double* y, const double* e,
                      const Projection& fit, const Matrix& shrinkage,
                      const Matrix& target_shrinkage, double* one_minus_h,
                      std::span<double> sums);

// r = y·scale − Σⱼwⱼzⱼ − (b_high + b_low), under a transform that is exact.
struct ExactModel {
  const double* w;
  double b_high;
  double b_low;
  double max_abs_z;  // over all features and rows
};
// Σzⱼ·r for each feature and then Σr, as a row of high parts above a row of
// low parts. If `residuals` is not null, it only writes the residuals there.
Matrix compute_residual_sums(const MatrixView& x, const double* y,
                             const ColumnTransform& transform,
                             const ExactModel& model,
                             double* residuals = nullptr);
// Σ terms, as if added in twice the precision.
double compute_compensated_sum(Values terms);

}  // namespace lanefit::simd
