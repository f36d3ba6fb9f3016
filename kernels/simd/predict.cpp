// f = Xw + b for a block of rows.

#include <algorithm>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/predict.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/choose_lanes-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// These two predict the rows from row 0 on, and return the number processed.
template <size_t N>
size_t predict_across_examples(MatrixView x, const double* w, double b,
                               double* HWY_RESTRICT f) {
  const Doubles d;
  // The compiler must assume that f may alias w, but not a local copy. So the
  // copy can stay in registers.
  double weights[N];
  std::copy_n(w, N, weights);
  size_t i = 0;
  for (; i + hn::Lanes(d) <= x.rows; i += hn::Lanes(d)) {
    Vector x0, x1, x2, x3;
    load_columns<N>(x, i, get_prefetch_distance(N * x.rows), x0, x1, x2, x3);
    hn::StoreU(predict_lanes<N>(weights, b, x0, x1, x2, x3), d, f + i);
  }
  return i;
}

template <class D>
size_t predict_across_features(D d, MatrixView x, const double* w, double b,
                               double* HWY_RESTRICT f) {
  const size_t quarter = x.rows / 4;
  const auto last_w = load_last_vector(d, w, x.cols);
  const auto start = divide_across_lanes(d, b);
  for (size_t i = 0; i < quarter; ++i) {
    const Double4 dots = compute_dot4(d, FourRows(x, i), w, last_w, start,
                                      start, start, start);
    for (size_t k = 0; k < 4; ++k) {
      f[k * quarter + i] = dots[k];
    }
  }
  return 4 * quarter;
}

void predict(const MatrixView& x, const double* w, double b, double* f) {
  const size_t processed_rows = choose_lanes(
      x.cols,
      [&](auto n) HWY_ATTR { return predict_across_examples<n>(x, w, b, f); },
      [&](auto d)
          HWY_ATTR { return predict_across_features(d, x, w, b, f); });
  for (size_t i = processed_rows; i < x.rows; ++i) {  // the remainder
    f[i] = dot_product(w, x.row(i).data(), x.cols) + b;
  }
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(predict);

void predict(const MatrixView& x, const double* w, double b, double* f) {
  HWY_DYNAMIC_DISPATCH(predict)(x, w, b, f);
}

}  // namespace lanefit::simd
#endif
