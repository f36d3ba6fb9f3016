#include "kit/checker/exercise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "10_simd_dot.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::exercise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double simd_dot(const double* w, const double* x, size_t n) {
  const hn::ScalableTag<double> d;
  const size_t lanes = hn::Lanes(d);

  auto sums = hn::Zero(d);
  for (size_t j = 0; j < n; j += lanes) {
    sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), sums);
  }
  return hn::GetLane(hn::SumOfLanes(d, sums));
}

}  // namespace lanefit::exercise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::exercise {
HWY_EXPORT(simd_dot);
double simd_dot(const double* w, const double* x, size_t n) {
  return HWY_DYNAMIC_DISPATCH(simd_dot)(w, x, n);
}
}  // namespace lanefit::exercise
#endif
