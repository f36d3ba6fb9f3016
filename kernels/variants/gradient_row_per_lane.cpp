// The gradient in one pass, with lanes across examples: each lane computes
// the error of a row of its own. With 4 lanes, and rows a, b, c and d:
//
//   memory   a0 a1 a2 a3 b0 b1 b2 b3 c0 c1 c2 c3 d0 d1 d2 d3
//
//   x0       a0 b0 c0 d0      feature 0 of each row
//   x1       a1 b1 c1 d1      and so on

#include "variants/gradient.hpp"
#include "variants/gradient_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/gradient_row_per_lane.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

// For exactly four features, which a few shuffles deinterleave into four
// vectors.
ErrorSums accumulate_by_shuffles(MatrixView x, const double* y,
                                 const double* w, double b, double* dw) {
  const Doubles d;
  const Vector w0 = hn::Set(d, w[0]), w1 = hn::Set(d, w[1]);
  const Vector w2 = hn::Set(d, w[2]), w3 = hn::Set(d, w[3]);
  Vector errors = hn::Zero(d), squares = errors;
  Vector g0 = errors, g1 = errors, g2 = errors, g3 = errors;
  size_t i = 0;
  // [variant-row-per-lane]
  for (; i + hn::Lanes(d) <= x.rows; i += hn::Lanes(d)) {
    Vector x0, x1, x2, x3;  // xj holds feature j of several rows
    hn::LoadInterleaved4(d, x.row(i).data(), x0, x1, x2, x3);

    Vector e = hn::Sub(hn::Set(d, b), hn::LoadU(d, y + i));
    e = hn::MulAdd(w1, x1, hn::MulAdd(w0, x0, e));  // wj: w[j] in every lane
    e = hn::MulAdd(w3, x3, hn::MulAdd(w2, x2, e));  // an error in each lane

    g0 = hn::MulAdd(e, x0, g0), g1 = hn::MulAdd(e, x1, g1);  // gj: Σe·xj
    g2 = hn::MulAdd(e, x2, g2), g3 = hn::MulAdd(e, x3, g3);
    errors = hn::Add(errors, e), squares = hn::MulAdd(e, e, squares);
  }
  dw[0] += reduce_sum(d, g0), dw[1] += reduce_sum(d, g1);  // only once
  dw[2] += reduce_sum(d, g2), dw[3] += reduce_sum(d, g3);
  // [/variant-row-per-lane]
  return add_remainder_rows(i, x, y, w, b, dw,
                            {reduce_sum(d, errors), reduce_sum(d, squares)});
}

// For any number of features. A gather fetches each lane from its own offset.
ErrorSums accumulate_by_gathers(MatrixView x, const double* y,
                                const double* w, double b, double* dw) {
  const Doubles d;
  const size_t n = x.cols, lanes = hn::Lanes(d);
  HWY_ALIGN int64_t starts[hn::MaxLanes(Doubles())];  // 0, n, 2n …
  for (size_t lane = 0; lane < lanes; ++lane) {
    starts[lane] = static_cast<int64_t>(lane * n);
  }
  const auto row_starts = hn::Load(hn::RebindToSigned<Doubles>(), starts);
  Matrix g(n, lanes, 0.0);  // n vectors of sums: too many for the registers
  Vector errors = hn::Zero(d), squares = errors;
  size_t i = 0;
  for (; i + lanes <= x.rows; i += lanes) {
    // [variant-gather]
    const double* rows = x.row(i).data();
    Vector e = hn::Sub(hn::Set(d, b), hn::LoadU(d, y + i));
    for (size_t j = 0; j < n; ++j) {
      const Vector xj = hn::GatherIndex(d, rows + j, row_starts);
      e = hn::MulAdd(hn::Set(d, w[j]), xj, e);
    }
    for (size_t j = 0; j < n; ++j) {
      const Vector xj = hn::GatherIndex(d, rows + j, row_starts);
      double* gj = g.data() + j * lanes;
      hn::StoreU(hn::MulAdd(e, xj, hn::LoadU(d, gj)), d, gj);
    }
    // [/variant-gather]
    errors = hn::Add(errors, e), squares = hn::MulAdd(e, e, squares);
  }
  for (size_t j = 0; j < n; ++j) {
    dw[j] += reduce_sum(d, hn::LoadU(d, g.row(j).data()));
  }
  return add_remainder_rows(i, x, y, w, b, dw,
                            {reduce_sum(d, errors), reduce_sum(d, squares)});
}

ErrorSums accumulate_row_per_lane(MatrixView x, const double* y,
                                  const double* w, double b, double* dw) {
  return x.cols == 4 ? accumulate_by_shuffles(x, y, w, b, dw)
                     : accumulate_by_gathers(x, y, w, b, dw);
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(accumulate_row_per_lane);

Gradient compute_gradient_row_per_lane(MatrixView x, Values y,
                                       const Model& model) {
  return compute_mean_gradient(HWY_DYNAMIC_DISPATCH(accumulate_row_per_lane),
                               x, y, model);
}

}  // namespace lanefit::variants
#endif
