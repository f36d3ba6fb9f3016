// Each row's leverage, and what follows from it without refitting.
//
// In coordinates u where the centered features are orthonormal, a row's
// leverage is h = 1/m + Σuₖ², and its leave-one-out error is e/(1−h). The
// coordinates of a tile of rows are one matrix product. Lanes run across
// examples throughout, so there is no horizontal reduction until a tile ends.

#include <algorithm>

#include "simd/algebra.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/leverage.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/register_tile-inl.hpp"
#include "simd/tile-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

constexpr size_t tile_rows = 64;

// A matrix with a column for each row of a tile.
Matrix make_tile(size_t rows) {
  return {rows + tile_height, tile_rows + doubles_per_cache_line, 0.0};
}

// The first `rows` rows of c = aᵀb, where a and b are `depth` deep.
void multiply_transposed(const Matrix& a, const Matrix& b, size_t depth,
                         size_t rows, Matrix& c) {
  Prefetcher no_prefetch{.from = b.data()};  // the data are in cache
  std::fill(c.values().begin(), c.values().end(), 0.0);
  const Product product{a.view().slice(0, depth), b.view().slice(0, depth),
                        c};
  for (size_t j = 0; j < rows; j += tile_height) {
    for (size_t k = 0; k < tile_rows; k += get_tile_width()) {
      add_tile<2>(product, j, k, no_prefetch);
    }
  }
}

// 1 − h for the vector of rows at i, or 0 where rounding error may dominate
// it.
template <class D>
HWY_INLINE hn::Vec<D> compute_one_minus_leverage(D d, const Matrix& u,
                                                 const Projection& fit,
                                                 size_t i) {
  auto one_minus_leverage = hn::Set(d, 1 - fit.base);
  for (size_t k = 0; k < fit.rank; ++k) {
    const auto coordinate = hn::LoadU(d, u.row(k).data() + i);
    one_minus_leverage =
        hn::NegMulAdd(coordinate, coordinate, one_minus_leverage);
  }
  return hn::IfThenElseZero(
      hn::Gt(one_minus_leverage, hn::Set(d, fit.tolerance)),
      one_minus_leverage);
}

// Σ((influence + offset)·loo_errors)² over a tile.
HWY_INLINE double sum_squared_changes(const double* influence, double offset,
                                      const double* loo_errors) {
  const Doubles d;
  Vector sum = hn::Zero(d);
  for (size_t i = 0; i < tile_rows; i += hn::Lanes(d)) {
    const Vector change =
        hn::Mul(hn::Add(hn::LoadU(d, influence + i), hn::Set(d, offset)),
                hn::LoadU(d, loo_errors + i));
    sum = hn::MulAdd(change, change, sum);
  }
  return reduce_sum(d, sum);
}

void add_robust_variances(const MatrixView& x, const double* y,
                          const double* e, const Projection& fit, double* h,
                          double* variances) {
  Matrix z = make_tile(x.cols + 1), u = make_tile(2 * fit.rank + 1);
  for (size_t first = 0; first < x.rows; first += tile_rows) {
    const size_t rows = std::min(tile_rows, x.rows - first);
    load_tile(x.slice(first, rows), y + first, fit.transform, z);
    multiply_transposed(fit.directions, z, x.cols, 2 * fit.rank + 1, u);

    double loo_errors[tile_rows] = {};  // 0 in the padding rows
    for_each_vector(rows, [&](auto d, size_t i) HWY_ATTR {
      const auto one_minus_leverage =
          compute_one_minus_leverage(d, u, fit, i);
      hn::StoreU(hn::Sub(hn::Set(d, 1.0), one_minus_leverage), d,
                 h + first + i);
      const auto loo_error =
          hn::Div(hn::LoadU(d, e + first + i), one_minus_leverage);
      hn::StoreU(hn::IfThenElseZero(hn::Gt(one_minus_leverage, hn::Zero(d)),
                                    loo_error),
                 d, loo_errors + i);
    });
    for (size_t j = 0; j <= fit.rank; ++j) {
      variances[j] += sum_squared_changes(
          &u(fit.rank + j, 0), j == fit.rank ? fit.base : 0.0, loo_errors);
    }
    variances[fit.rank + 1] += dot_product(loo_errors, loo_errors, tile_rows);
  }
}

// A penalty removes a part of the fit in each direction, which adds to a
// row's error and to its 1 − h alike. Adding to the unpenalized ones, in
// place of recomputing them, avoids cancellation where both are nearly zero.
void add_ridge_errors(const MatrixView& x, const double* y, const double* e,
                      const Projection& fit, const Matrix& shrinkage,
                      const Matrix& target_shrinkage, double* one_minus_h,
                      std::span<double> sums) {
  Matrix z = make_tile(x.cols + 1), u = make_tile(fit.rank);
  Matrix error_change = make_tile(sums.size()),
         leverage_decrease = error_change;
  for (size_t first = 0; first < x.rows; first += tile_rows) {
    const size_t rows = std::min(tile_rows, x.rows - first);
    load_tile(x.slice(first, rows), y + first, fit.transform, z);
    multiply_transposed(fit.directions, z, x.cols, fit.rank, u);
    multiply_transposed(target_shrinkage, u, fit.rank, sums.size(),
                        error_change);

    double* const one_minus_leverage = one_minus_h + first;
    double error[tile_rows];
    for_each_vector(rows, [&](auto d, size_t i) HWY_ATTR {
      const auto computed = compute_one_minus_leverage(d, u, fit, i);
      const auto selected =
          hn::IfThenElse(hn::Gt(computed, hn::Zero(d)), computed,
                         hn::LoadU(d, one_minus_leverage + i));
      hn::StoreU(selected, d, one_minus_leverage + i);
      hn::StoreU(hn::IfThenElseZero(hn::Gt(selected, hn::Zero(d)),
                                    hn::LoadU(d, e + first + i)),
                 d, error + i);
    });
    for_each_vector(u.values().size(), [&](auto d, size_t k) HWY_ATTR {
      const auto coordinate = hn::LoadU(d, u.data() + k);
      hn::StoreU(hn::Mul(coordinate, coordinate), d, u.data() + k);
    });
    multiply_transposed(shrinkage, u, fit.rank, sums.size(),
                        leverage_decrease);

    for (size_t l = 0; l < sums.size(); ++l) {
      double* loo_errors = &error_change(l, 0);
      for_each_vector(rows, [&](auto d, size_t i) HWY_ATTR {
        hn::StoreU(hn::Div(hn::Sub(hn::LoadU(d, error + i),
                                   hn::LoadU(d, loo_errors + i)),
                           hn::Add(hn::LoadU(d, one_minus_leverage + i),
                                   hn::LoadU(d, &leverage_decrease(l, i)))),
                   d, loo_errors + i);
      });
      sums[l] += dot_product(loo_errors, loo_errors, rows);
    }
  }
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(add_robust_variances);
HWY_EXPORT(add_ridge_errors);

void add_robust_variances(const MatrixView& x, const double* y,
                          const double* e, const Projection& fit, double* h,
                          double* variances) {
  HWY_DYNAMIC_DISPATCH(add_robust_variances)(x, y, e, fit, h, variances);
}

void add_ridge_errors(const MatrixView& x, const double* y, const double* e,
                      const Projection& fit, const Matrix& shrinkage,
                      const Matrix& target_shrinkage, double* one_minus_h,
                      std::span<double> sums) {
  HWY_DYNAMIC_DISPATCH(add_ridge_errors)
  (x, y, e, fit, shrinkage, target_shrinkage, one_minus_h, sums);
}

}  // namespace lanefit::simd
#endif
