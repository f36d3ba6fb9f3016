// The cost and the gradient in one pass: a row's error is used while the row
// is still in cache. The kernels in variants/ lead up to this file.
//
// Each function adds Σe·x to dw, and returns Σe and Σe². They differ in the
// shape of data that they suit:
//
//   up to 4 features            compute_gradient_across_examples
//   more, and x is in cache     compute_gradient_from_cache
//   more, and x is in memory    compute_gradient_from_memory
//   over 50,000 features        compute_gradient_of_long_rows
//   the remainder rows          compute_gradient_row_by_row

#include <algorithm>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/choose_lanes-inl.hpp"
#include "simd/contributions-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Adds the rows from i on to `sums`, one at a time.
HWY_INLINE ErrorSums compute_gradient_row_by_row(MatrixView x,
                                                 const double* y, size_t i,
                                                 const double* w, double b,
                                                 double* dw, ErrorSums sums) {
  for (; i < x.rows; ++i) {
    const double* row = x.row(i).data();
    const double e = dot_product(w, row, x.cols) + b - y[i];
    axpy(e, row, dw, x.cols);  // dw += e·row
    sums.errors += e;
    sums.squares += e * e;
  }
  return sums;
}

// Every sum stays in a register, a lane for each row, until the very end.
template <size_t N>
ErrorSums compute_gradient_across_examples(MatrixView x, const double* y,
                                           const double* w, double b,
                                           double* dw) {
  const Doubles d;
  Vector errors = hn::Zero(d), squares = errors;
  Vector g0 = errors, g1 = errors, g2 = errors, g3 = errors;  // Σe·xj
  size_t i = 0;
  for (; i + hn::Lanes(d) <= x.rows; i += hn::Lanes(d)) {
    Vector x0, x1, x2, x3;
    load_columns<N>(x, i, get_prefetch_distance(N * x.rows), x0, x1, x2, x3);
    const Vector f = predict_lanes<N>(w, b, x0, x1, x2, x3);
    const Vector e =
        hn::Sub(f, load_and_prefetch(y + i, get_prefetch_distance(x.rows)));
    errors = hn::Add(errors, e);
    squares = hn::MulAdd(e, e, squares);
    g0 = hn::MulAdd(e, x0, g0);
    g1 = hn::MulAdd(e, x1, g1);
    g2 = hn::MulAdd(e, x2, g2);
    g3 = hn::MulAdd(e, x3, g3);
  }
  add_lane_sums<N>(g0, g1, g2, g3, dw);
  return compute_gradient_row_by_row(
      x, y, i, w, b, dw, {reduce_sum(d, errors), reduce_sum(d, squares)});
}

// This and the next two strategies process the rows of x's four quarters, but
// not the remainder.
//
// This one finds four rows' errors, and then adds those rows' contributions
// to dw.
template <class D>
ErrorSums compute_gradient_from_cache(D d, MatrixView x, const double* y,
                                      const double* w, double b,
                                      double* HWY_RESTRICT dw) {
  const auto last_w = load_last_vector(d, w, x.cols);
  ErrorAccumulator accumulator;
  auto last_dw = hn::Zero(d);
  for (size_t i = 0; i < x.rows / 4; ++i) {
    const Double4 e = compute_errors4(d, x, y, i, w, last_w, b);
    accumulator.add_errors(e);
    add_contributions(d, FourRows(x, i), e, dw, last_dw);
  }
  add_last_vector(d, last_dw, x.cols, dw);
  return accumulator.get_sums();
}

// As feature j is added to dw, prefetches a part of what each quarter needs
// next.
HWY_INLINE void prefetch_next_rows(FourRows rows, size_t j) {
  // Usually that is feature j of the next row, but at least 256 doubles on.
  size_t ahead = std::max<size_t>(rows.n, 256) + j;
  // Of a long row, prefetch only the first half, at half the rate. The
  // hardware prefetcher continues from there.
  if (rows.n > 512) ahead = rows.n + j / 2;
  for (size_t k = 0; k < 4; ++k) {
    prefetch(rows[k], ahead);
  }
}

// compute_gradient_from_cache, with prefetches. The contributions come from
// rows that are in cache by then, so without them memory would be idle for
// half of every iteration.
template <class D>
ErrorSums compute_gradient_from_memory(D d, MatrixView x, const double* y,
                                       const double* w, double b,
                                       double* HWY_RESTRICT dw) {
  const size_t last = get_last_vector_index(d, x.cols);
  const auto last_w = load_last_vector(d, w, x.cols);
  ErrorAccumulator accumulator;
  auto last_dw = hn::Zero(d);
  for (size_t i = 0; i < x.rows / 4; ++i) {
    const FourRows rows(x, i);
    const Double4 e = compute_errors4(d, x, y, i, w, last_w, b);
    accumulator.add_errors(e);
    last_dw = sum_contributions(d, rows, e, last, last_dw);
    for (size_t j = 0; j < last; j += hn::Lanes(d)) {
      add_contributions_at(d, rows, e, j, dw);
      if (j % doubles_per_cache_line == 0) prefetch_next_rows(rows, j);
    }
    prefetch_next_rows(rows, last);
  }
  add_last_vector(d, last_dw, x.cols, dw);
  return accumulator.get_sums();
}

// Four rows this long exceed a core's private caches, so anything prefetched
// would be evicted before its use. Instead the loop is software-pipelined: it
// fetches new rows from memory while it reads the previous ones again from
// the shared cache.
//
//   errors of group          0  1  2  3
//   contributions of group      0  1  2  3      time →
template <class D>
ErrorSums compute_gradient_of_long_rows(D d, MatrixView x, const double* y,
                                        const double* w, double b,
                                        double* HWY_RESTRICT dw) {
  const size_t quarter = x.rows / 4, last = get_last_vector_index(d, x.cols);
  const auto last_w = load_last_vector(d, w, x.cols);
  ErrorAccumulator accumulator;
  auto last_dw = hn::Zero(d);
  Double4 previous_e = compute_errors4(d, x, y, 0, w, last_w, b);
  for (size_t i = 1; i < quarter; ++i) {
    const FourRows previous(x, i - 1), rows(x, i);
    auto s0 = init_error_sum(d, b, y[i]);
    auto s1 = init_error_sum(d, b, y[i + quarter]);
    auto s2 = init_error_sum(d, b, y[i + 2 * quarter]);
    auto s3 = init_error_sum(d, b, y[i + 3 * quarter]);
    for (size_t j = 0; j < last; j += hn::Lanes(d)) {
      add_products(d, rows, w, j, s0, s1, s2, s3);
      add_contributions_at(d, previous, previous_e, j, dw);
    }
    last_dw = sum_contributions(d, previous, previous_e, last, last_dw);
    accumulator.add_errors(previous_e);
    previous_e = finish_dot4(d, rows, last_w, s0, s1, s2, s3);
  }
  accumulator.add_errors(previous_e);
  add_contributions(d, FourRows(x, quarter - 1), previous_e, dw, last_dw);
  add_last_vector(d, last_dw, x.cols, dw);
  return accumulator.get_sums();
}

template <class D>
ErrorSums compute_gradient_across_features(D d, MatrixView x, const double* y,
                                           const double* w, double b,
                                           double* dw, bool cached) {
  constexpr size_t long_row = 50'000;  // four of them are 1.6 MB
  ErrorSums sums;
  if (x.rows >= 4) {
    sums = x.cols > long_row
               ? compute_gradient_of_long_rows(d, x, y, w, b, dw)
           : cached ? compute_gradient_from_cache(d, x, y, w, b, dw)
                    : compute_gradient_from_memory(d, x, y, w, b, dw);
  }
  return compute_gradient_row_by_row(x, y, x.rows / 4 * 4, w, b, dw, sums);
}

ErrorSums gradient(const MatrixView& x, const double* y, const double* w,
                   double b, double* dw, bool cached) {
  // On so few rows, setting up the vectors would take longer than the work.
  if (x.rows < hn::Lanes(Doubles()))
    return compute_gradient_row_by_row(x, y, 0, w, b, dw, {});
  return choose_lanes(
      x.cols,
      [&](auto n) HWY_ATTR {
        return compute_gradient_across_examples<n>(x, y, w, b, dw);
      },
      [&](auto d) HWY_ATTR {
        return compute_gradient_across_features(d, x, y, w, b, dw, cached);
      });
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(gradient);

ErrorSums gradient(const MatrixView& x, const double* y, const double* w,
                   double b, double* dw, bool cached) {
  return HWY_DYNAMIC_DISPATCH(gradient)(x, y, w, b, dw, cached);
}

}  // namespace lanefit::simd
#endif
