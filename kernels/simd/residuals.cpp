// How far a least-squares answer is from exact, measured in double-double.
//
// At the exact answer the residuals are uncorrelated with every column. Near
// it those sums cancel almost wholly, and doubles would return only rounding
// error. This is the gradient again, errors and then contributions, in twice
// the precision.

#include <algorithm>
#include <cmath>

#include "simd/algebra.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/residuals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/double_double-inl.hpp"
#include "simd/panel-inl.hpp"
#include "simd/reduce_sum4-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

constexpr size_t max_panel_rows = 32;

// A double-double for each row of a panel.
struct Residuals {
  HWY_ALIGN double high[max_panel_rows] = {};
  HWY_ALIGN double low[max_panel_rows] = {};
};

// w·z for the four rows of the panel from i on. The high parts are all
// multiples of the ulp of `offset`, so their horizontal reduction is exact.
HWY_INLINE void compute_exact_dot4(MatrixView panel, size_t i, Values w,
                                   double offset, Prefetcher& prefetcher,
                                   Residuals& dots) {
  const Doubles d;
  const Vector start = hn::Set(d, offset);
  Vector h0 = start, h1 = start, h2 = start, h3 = start;
  Vector l0 = hn::Zero(d), l1 = l0, l2 = l0, l3 = l0;
  const double* z = panel.row(i).data();
  for (size_t j = 0; j < w.size(); j += hn::Lanes(d)) {
    const Vector weights = hn::LoadU(d, &w[j]);
    add_product_with_offset(weights, hn::LoadU(d, z + j), h0, l0);
    add_product_with_offset(weights, hn::LoadU(d, z + panel.cols + j), h1,
                            l1);
    add_product_with_offset(weights, hn::LoadU(d, z + 2 * panel.cols + j), h2,
                            l2);
    add_product_with_offset(weights, hn::LoadU(d, z + 3 * panel.cols + j), h3,
                            l3);
    prefetcher.prefetch_next();
    prefetcher.prefetch_next();
  }
  const Double4 high = reduce_sum4(d, hn::Sub(h0, start), hn::Sub(h1, start),
                                   hn::Sub(h2, start), hn::Sub(h3, start));
  std::copy_n(high.values, 4, dots.high + i);
  std::copy_n(reduce_sum4(d, l0, l1, l2, l3).values, 4, dots.low + i);
}

// Turns dot products into r = y·scale − b − w·z. Returns Σ|r|.
HWY_INLINE double subtract_from_targets(const double* y, size_t rows,
                                        double scale, const ExactModel& model,
                                        Residuals& r) {
  for_each_vector(rows, [&](auto d, size_t i) HWY_ATTR {
    auto low = hn::Sub(hn::Set(d, -model.b_low), hn::LoadU(d, r.low + i));
    auto high = hn::Mul(hn::LoadU(d, y + i), hn::Set(d, scale));
    high = two_sum(high, hn::Set(d, -model.b_high), low);
    high = two_sum(high, hn::Neg(hn::LoadU(d, r.high + i)), low);
    auto remainder = hn::Zero(d);
    hn::StoreU(two_sum(high, low, remainder), d, r.high + i);
    hn::StoreU(remainder, d, r.low + i);
  });
  // Zero the padding rows of a short panel.
  std::fill(r.high + rows, r.high + max_panel_rows, 0.0);
  std::fill(r.low + rows, r.low + max_panel_rows, 0.0);
  const Doubles d;
  Vector size = hn::Zero(d);
  for (size_t i = 0; i < max_panel_rows; i += hn::Lanes(d)) {
    size = hn::Add(size, hn::Abs(hn::Load(d, r.high + i)));
  }
  return reduce_sum(d, size);
}

// (high, low) += z·r, for the residual of row i.
HWY_INLINE void add_contribution(const double* z, const Residuals& r,
                                 size_t i, Vector& high, Vector& low) {
  const Doubles d;
  // A separate term, so that each row adds one addition to the dependency
  // chain of `low`.
  Vector error = hn::Mul(hn::LoadU(d, z), hn::Set(d, r.low[i]));
  add_product_with_offset(hn::LoadU(d, z), hn::Set(d, r.high[i]), high,
                          error);
  low = hn::Add(low, error);
}

// Adds Σz·r to the vector of columns at j. The even and the odd rows have
// independent accumulators.
HWY_INLINE void add_correlations(MatrixView panel, size_t j,
                                 const Residuals& r, double offset,
                                 Prefetcher& prefetcher, Matrix& sums) {
  const Doubles d;
  const Vector start = hn::Set(d, offset);
  Vector h0 = start, h1 = start, l0 = hn::Zero(d), l1 = l0;
  for (size_t i = 0; i < panel.rows; i += 2) {
    add_contribution(panel.row(i).data() + j, r, i, h0, l0);
    add_contribution(panel.row(i + 1).data() + j, r, i + 1, h1, l1);
    prefetcher.prefetch_next();
  }
  Vector low = hn::Add(hn::LoadU(d, &sums(1, j)), hn::Add(l0, l1));
  const Vector high = hn::Add(hn::Sub(h0, start), hn::Sub(h1, start));
  hn::StoreU(two_sum(hn::LoadU(d, &sums(0, j)), high, low), d, &sums(0, j));
  hn::StoreU(low, d, &sums(1, j));
}

// Adds r to the lanes of a running double-double.
HWY_INLINE void add_residuals(const Residuals& r, Vector& high, Vector& low) {
  const Doubles d;
  for (size_t i = 0; i < max_panel_rows; i += hn::Lanes(d)) {
    high = two_sum(high, hn::Load(d, r.high + i), low);
    low = hn::Add(low, hn::Load(d, r.low + i));
  }
}

Matrix compute_residual_sums(const MatrixView& x, const double* y,
                             const ColumnTransform& transform,
                             const ExactModel& model, double* residuals) {
  const Doubles d;
  const size_t n = x.cols, width = get_padded_size(n);
  Matrix w(1, width, 0.0);
  std::copy_n(model.w, n, w.data());
  double offset = 0.0;
  for (size_t j = 0; j < n; ++j) {
    offset += 4 * model.max_abs_z * std::abs(model.w[j]);
  }
  // A panel of long rows has fewer, so that it stays in cache.
  const size_t height =
      std::clamp<size_t>(65'536 / width / 4 * 4, 4, max_panel_rows);
  Matrix panel(height, width, 0.0), sums(2, width, 0.0);
  Vector sum_high = hn::Zero(d), sum_low = sum_high;  // Σr
  Residuals r;
  // The two inner loops each take a step for every other vector of the panel.
  Prefetcher prefetcher{.from = x.data, .step = hn::Lanes(d)};

  for (size_t first = 0; first < x.rows; first += height) {
    const MatrixView rows = x.slice(first, std::min(height, x.rows - first));
    fill_panel(rows, transform, panel);
    for (size_t i = 0; i < height; i += doubles_per_cache_line) {
      prefetch(y, first + 4 * height + i);
    }
    prefetcher.ahead = prefetch_distance + (first + height) * n;
    const MatrixView z = panel.view().slice(0, (rows.rows + 3) / 4 * 4);
    for (size_t i = 0; i < z.rows; i += 4) {
      compute_exact_dot4(z, i, w.values().first(n), offset, prefetcher, r);
    }
    const double size = subtract_from_targets(y + first, rows.rows,
                                              transform.scale[n], model, r);
    if (residuals != nullptr) {
      std::copy_n(r.high, rows.rows, residuals + first);
      continue;
    }
    for (size_t j = 0; j < n; j += hn::Lanes(d)) {
      add_correlations(z, j, r, 4 * model.max_abs_z * size, prefetcher, sums);
    }
    add_residuals(r, sum_high, sum_low);
  }
  double pair[2] = {0.0, reduce_sum(d, sum_low)};
  hn::Store(sum_high, d, r.high);
  add_to_double_double(r.high, hn::Lanes(d), pair);
  sums(0, n) = pair[0];
  sums(1, n) = pair[1];
  return sums;
}

double compute_compensated_sum(Values terms) {
  double pair[2] = {};
  add_to_double_double(terms.data(), terms.size(), pair);
  return pair[0] + pair[1];
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(compute_residual_sums);
HWY_EXPORT(compute_compensated_sum);

Matrix compute_residual_sums(const MatrixView& x, const double* y,
                             const ColumnTransform& transform,
                             const ExactModel& model, double* residuals) {
  return HWY_DYNAMIC_DISPATCH(compute_residual_sums)(x, y, transform, model,
                                                     residuals);
}

double compute_compensated_sum(Values terms) {
  return HWY_DYNAMIC_DISPATCH(compute_compensated_sum)(terms);
}

}  // namespace lanefit::simd
#endif
