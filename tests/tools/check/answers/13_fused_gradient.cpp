#include "variant.hpp"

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
  const size_t step = is_variant("four") ? 4 : hn::Lanes(d);
  const size_t n = x.cols;
  const size_t vector_end = is_variant("scalar") ? 0 : n - n % step;
  const size_t dot_end = is_variant("no tails") ? vector_end : n;
  const size_t dw_end = is_variant("no second tail") ? vector_end : dot_end;
  const bool aligned = is_variant("Store");
  const auto compute_error = [&](const double* row, double target) HWY_ATTR {
    auto sums = hn::Zero(d);
    for (size_t j = 0; j < vector_end; j += step) {
      sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, row + j), sums);
    }
    double e = is_variant("no b") ? -target : b - target;
    e += hn::GetLane(hn::SumOfLanes(d, sums));
    for (size_t j = vector_end; j < dot_end; ++j)
      e += w[j] * row[j];
    return e;
  };
  std::vector<double> errors;
  double db = 0.0;
  for (size_t i = 0; is_variant("two passes") && i < x.rows; ++i) {
    errors.push_back(compute_error(x.row(i).data(), y[i]));
  }
  for (size_t k = 0; k < x.rows; ++k) {
    const size_t i = is_variant("last row first") ? x.rows - 1 - k : k;
    const double* row = x.row(i).data();
    const double e = errors.empty() ? compute_error(row, y[i]) : errors[i];
    for (size_t j = 0; j < vector_end; j += step) {
      const auto next = hn::MulAdd(hn::Set(d, e), hn::LoadU(d, row + j),
                                   hn::LoadU(d, dw + j));
      aligned ? hn::Store(next, d, dw + j) : hn::StoreU(next, d, dw + j);
    }
    for (size_t j = vector_end; j < dw_end; ++j)
      dw[j] += e * row[j];
    db += e;
  }
  if (is_variant("no m")) return db;
  for (size_t j = 0; j < n; ++j)
    dw[j] /= x.rows;
  return db / x.rows;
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
