// The gradient as BLAS computes it: one matrix-vector product, and then
// another. First on all of x, and then on a cache-sized block at a time.
//
// Skip to `accumulate_two_passes` and `accumulate_blocks`, at the end: they
// are the method. The code before them replaces BLAS. It uses the library's
// tuned building blocks, so that a benchmark measures the method and not a
// slow implementation.

#include <algorithm>

#include "variants/gradient.hpp"
#include "variants/gradient_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/gradient_two_passes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/choose_lanes-inl.hpp"
#include "simd/contributions-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

// Turns m predictions into errors.
ErrorSums subtract_targets(double* e, const double* y, size_t m) {
  const Doubles d;
  Vector errors = hn::Zero(d), squares = errors;
  size_t i = 0;
  for (; i + hn::Lanes(d) <= m; i += hn::Lanes(d)) {
    const Vector error =
        hn::Sub(load_and_prefetch(e + i), load_and_prefetch(y + i));
    hn::StoreU(error, d, e + i);
    errors = hn::Add(errors, error);
    squares = hn::MulAdd(error, error, squares);
  }
  ErrorSums sums{reduce_sum(d, errors), reduce_sum(d, squares)};
  for (; i < m; ++i) {
    e[i] -= y[i];
    sums.errors += e[i];
    sums.squares += e[i] * e[i];
  }
  return sums;
}

// These two add e·row to dw for the rows from row 0 on, and return the number
// of rows processed.
template <size_t N>
size_t add_short_rows(MatrixView x, const double* e, double* dw) {
  const Doubles d;
  Vector g0 = hn::Zero(d), g1 = g0, g2 = g0, g3 = g0;
  size_t i = 0;
  for (; i + hn::Lanes(d) <= x.rows; i += hn::Lanes(d)) {
    Vector x0, x1, x2, x3;
    load_columns<N>(x, i, get_prefetch_distance(N * x.rows), x0, x1, x2, x3);
    const Vector errors = load_and_prefetch(e + i);
    g0 = hn::MulAdd(errors, x0, g0), g1 = hn::MulAdd(errors, x1, g1);
    g2 = hn::MulAdd(errors, x2, g2), g3 = hn::MulAdd(errors, x3, g3);
  }
  add_lane_sums<N>(g0, g1, g2, g3, dw);
  return i;
}

template <class D>
size_t add_long_rows(D d, MatrixView x, const double* e, double* dw) {
  const size_t quarter = x.rows / 4;
  auto last_dw = hn::Zero(d);
  for (size_t i = 0; i < quarter; ++i) {
    const Double4 errors{
        {e[i], e[i + quarter], e[i + 2 * quarter], e[i + 3 * quarter]}};
    add_contributions(d, FourRows(x, i), errors, dw, last_dw);
  }
  add_last_vector(d, last_dw, x.cols, dw);
  return 4 * quarter;
}

// dw += Xᵀe
void add_transposed_product(MatrixView x, const double* e, double* dw) {
  const size_t processed_rows = choose_lanes(
      x.cols, [&](auto n) HWY_ATTR { return add_short_rows<n>(x, e, dw); },
      [&](auto d) HWY_ATTR { return add_long_rows(d, x, e, dw); });
  for (size_t i = processed_rows; i < x.rows; ++i) {
    axpy(e[i], x.row(i).data(), dw, x.cols);
  }
}

ErrorSums accumulate_two_passes(MatrixView x, const double* y,
                                const double* w, double b, double* dw) {
  // Kept between calls, as a careful user of BLAS would keep it: new memory
  // causes page faults, which are not a cost of the method.
  thread_local std::vector<double> storage;
  storage.resize(std::max(storage.size(), x.rows));
  double* e = storage.data();

  // [variant-two-passes]
  simd::predict(x, w, b, e);  // e = Xw + b: reads all of X
  const ErrorSums sums = subtract_targets(e, y, x.rows);  // e −= y
  add_transposed_product(x, e, dw);  // dw += Xᵀe: reads all of X again
  // [/variant-two-passes]
  return sums;
}

ErrorSums accumulate_blocks(MatrixView x, const double* y, const double* w,
                            double b, double* dw) {
  ErrorSums sums;
  // [variant-blocks]
  // As many rows as make 256 kB, which fits in the L2 cache of most cores.
  const size_t rows = std::max<size_t>(256'000 / x.row(0).size_bytes(), 1);
  for (size_t i = 0; i < x.rows; i += rows) {
    const MatrixView block = x.slice(i, std::min(rows, x.rows - i));
    const ErrorSums part = accumulate_two_passes(block, y + i, w, b, dw);
    sums.errors += part.errors;
    sums.squares += part.squares;
  }
  // [/variant-blocks]
  return sums;
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(accumulate_two_passes);
HWY_EXPORT(accumulate_blocks);

Gradient compute_gradient_two_passes(MatrixView x, Values y,
                                     const Model& model) {
  return compute_mean_gradient(HWY_DYNAMIC_DISPATCH(accumulate_two_passes), x,
                               y, model);
}

Gradient compute_gradient_blocks(MatrixView x, Values y, const Model& model) {
  return compute_mean_gradient(HWY_DYNAMIC_DISPATCH(accumulate_blocks), x, y,
                               model);
}

}  // namespace lanefit::variants
#endif
