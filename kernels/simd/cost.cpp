// Σe² for a block of rows.

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/cost.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/choose_lanes-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// The rows from i on, one at a time: the remainder of a vectorized loop.
HWY_INLINE double compute_cost_row_by_row(MatrixView x, const double* y,
                                          size_t i, const double* w,
                                          double b) {
  double squares = 0.0;
  for (; i < x.rows; ++i) {
    const double e = dot_product(w, x.row(i).data(), x.cols) + b - y[i];
    squares += e * e;
  }
  return squares;
}

template <size_t N>
double compute_cost_across_examples(MatrixView x, const double* y,
                                    const double* w, double b) {
  const Doubles d;
  const size_t ahead = get_prefetch_distance(x.rows);
  // [cost-simd]
  Vector squares = hn::Zero(d);  // an accumulator in each lane
  size_t i = 0;
  for (; i + hn::Lanes(d) <= x.rows; i += hn::Lanes(d)) {
    Vector x0, x1, x2, x3;  // xj holds feature j, of one row in each lane
    load_columns<N>(x, i, get_prefetch_distance(N * x.rows), x0, x1, x2, x3);
    const Vector f = predict_lanes<N>(w, b, x0, x1, x2, x3);
    const Vector e = hn::Sub(f, load_and_prefetch(y + i, ahead));  // f − y
    squares = hn::MulAdd(e, e, squares);                           // += e²
  }
  return reduce_sum(d, squares) + compute_cost_row_by_row(x, y, i, w, b);
  // [/cost-simd]
}

template <class D>
double compute_cost_across_features(D d, MatrixView x, const double* y,
                                    const double* w, double b) {
  const size_t quarter = x.rows / 4;
  const auto last_w = load_last_vector(d, w, x.cols);
  ErrorAccumulator accumulator;
  for (size_t i = 0; i < quarter; ++i) {
    accumulator.add_errors(compute_errors4(d, x, y, i, w, last_w, b));
  }
  return accumulator.get_sums().squares +
         compute_cost_row_by_row(x, y, 4 * quarter, w, b);
}

double sum_squared_errors(const MatrixView& x, const double* y,
                          const double* w, double b) {
  return choose_lanes(
      x.cols,
      [&](auto n)
          HWY_ATTR { return compute_cost_across_examples<n>(x, y, w, b); },
      [&](auto d)
          HWY_ATTR { return compute_cost_across_features(d, x, y, w, b); });
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(sum_squared_errors);

double sum_squared_errors(const MatrixView& x, const double* y,
                          const double* w, double b) {
  return HWY_DYNAMIC_DISPATCH(sum_squared_errors)(x, y, w, b);
}

}  // namespace lanefit::simd
#endif
