// The gradient in one pass, four rows at a time, with lanes across features.
// The four share each load of w, and each load and store of dw.
//
// Iteration i takes row i of each quarter of x, so that memory has four
// sequential streams to serve. With 14 rows:
//
//   row     0 1 2 | 3 4 5 | 6 7 8 | 9 10 11 | 12 13
//   i       0 1 2 | 0 1 2 | 0 1 2 | 0  1  2 | remainder

#include <array>

#include "variants/gradient.hpp"
#include "variants/gradient_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/gradient_four_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

using Rows = std::array<const double*, 4>;
using RowValues = std::array<double, 4>;  // one for each row

// w·row for each of four rows of n features.
template <class D>
HWY_INLINE RowValues compute_dot4(D d, const Rows& rows, const double* w,
                                  size_t n) {
  // [variant-four-dots]
  auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;  // a sum for each row
  size_t j = 0;
  for (; j + hn::Lanes(d) <= n; j += hn::Lanes(d)) {
    const auto weights = hn::LoadU(d, w + j);  // one load serves four rows
    s0 = hn::MulAdd(weights, hn::LoadU(d, rows[0] + j), s0);
    s1 = hn::MulAdd(weights, hn::LoadU(d, rows[1] + j), s1);
    s2 = hn::MulAdd(weights, hn::LoadU(d, rows[2] + j), s2);
    s3 = hn::MulAdd(weights, hn::LoadU(d, rows[3] + j), s3);
  }
  RowValues dots{reduce_sum(d, s0), reduce_sum(d, s1), reduce_sum(d, s2),
                 reduce_sum(d, s3)};
  // [/variant-four-dots]
  for (; j < n; ++j) {  // the tail
    for (size_t k = 0; k < 4; ++k) {
      dots[k] += w[j] * rows[k][j];
    }
  }
  return dots;
}

// dw += e[k]·rows[k], for each of the four.
template <class D>
HWY_INLINE void add_rows(D d, const Rows& rows, const RowValues& e, size_t n,
                         double* dw) {
  size_t j = 0;
  // [variant-four-contributions]
  for (; j + hn::Lanes(d) <= n; j += hn::Lanes(d)) {
    auto sum = hn::Mul(hn::Set(d, e[0]), hn::LoadU(d, rows[0] + j));
    sum = hn::MulAdd(hn::Set(d, e[1]), hn::LoadU(d, rows[1] + j), sum);
    sum = hn::MulAdd(hn::Set(d, e[2]), hn::LoadU(d, rows[2] + j), sum);
    sum = hn::MulAdd(hn::Set(d, e[3]), hn::LoadU(d, rows[3] + j), sum);
    hn::StoreU(hn::Add(sum, hn::LoadU(d, dw + j)), d, dw + j);  // just once
  }
  // [/variant-four-contributions]
  for (; j < n; ++j) {  // the tail
    dw[j] += e[0] * rows[0][j] + e[1] * rows[1][j] + e[2] * rows[2][j] +
             e[3] * rows[3][j];
  }
}

template <class D>
ErrorSums accumulate_row_groups(D d, MatrixView x, const double* y,
                                const double* w, double b, double* dw) {
  const size_t quarter = x.rows / 4;
  ErrorSums sums;
  for (size_t i = 0; i < quarter; ++i) {
    Rows rows;
    for (size_t k = 0; k < 4; ++k) {
      rows[k] = x.row(k * quarter + i).data();
    }
    RowValues e = compute_dot4(d, rows, w, x.cols);
    for (size_t k = 0; k < 4; ++k) {
      e[k] += b - y[k * quarter + i];
      sums.errors += e[k];
      sums.squares += e[k] * e[k];
    }
    add_rows(d, rows, e, x.cols, dw);
  }
  return add_remainder_rows(4 * quarter, x, y, w, b, dw, sums);
}

ErrorSums accumulate_four_rows(MatrixView x, const double* y, const double* w,
                               double b, double* dw) {
  // A row too short to fill a vector may still fill one of four lanes.
  if (x.cols < hn::Lanes(Doubles())) {
    return accumulate_row_groups(hn::CappedTag<double, 4>(), x, y, w, b, dw);
  }
  return accumulate_row_groups(Doubles(), x, y, w, b, dw);
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(accumulate_four_rows);

Gradient compute_gradient_four_rows(MatrixView x, Values y,
                                    const Model& model) {
  return compute_mean_gradient(HWY_DYNAMIC_DISPATCH(accumulate_four_rows), x,
                               y, model);
}

}  // namespace lanefit::variants
#endif
