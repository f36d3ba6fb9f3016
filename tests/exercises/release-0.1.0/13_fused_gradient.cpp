#include "kit/checker/exercise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "13_fused_gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::exercise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double fused_gradient(MatrixView x, const double* y, const double* w,
                      double b, double* dw) {
  const hn::ScalableTag<double> d;
  const size_t lanes = hn::Lanes(d);

  const size_t whole = x.cols - x.cols % lanes;
  const double share = 1.0 / static_cast<double>(x.rows);
  double db = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    const double* row = x.row(i).data();

    auto sums = hn::Zero(d);
    for (size_t j = 0; j < whole; j += lanes) {
      sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, row + j), sums);
    }
    double f = hn::GetLane(hn::SumOfLanes(d, sums)) + b;
    for (size_t j = whole; j < x.cols; ++j) {
      f += w[j] * row[j];
    }
    const double e_over_m = (f - y[i]) * share;

    const auto scale = hn::Set(d, e_over_m);
    for (size_t j = 0; j < whole; j += lanes) {
      const auto old = hn::LoadU(d, dw + j);
      hn::StoreU(hn::MulAdd(scale, hn::LoadU(d, row + j), old), d, dw + j);
    }
    for (size_t j = whole; j < x.cols; ++j) {
      dw[j] += e_over_m * row[j];
    }
    db += e_over_m;
  }
  return db;
}

}  // namespace lanefit::exercise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::exercise {
HWY_EXPORT(fused_gradient);
double fused_gradient(MatrixView x, const double* y, const double* w,
                      double b, double* dw) {
  return HWY_DYNAMIC_DISPATCH(fused_gradient)(x, y, w, b, dw);
}
}  // namespace lanefit::exercise
#endif
