#include "kit/checker/exercise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "11_simd_tail.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::exercise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double simd_dot(const double* w, const double* x, size_t n) {
  const hn::ScalableTag<double> d;
  const size_t lanes = hn::Lanes(d);

  auto whole = hn::Zero(d);
  size_t j = 0;
  for (; j + lanes <= n; j += lanes) {
    whole = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), whole);
  }
  double sum = hn::GetLane(hn::SumOfLanes(d, whole));

  while (j < n) {
    sum += w[j] * x[j];
    ++j;
  }

  return sum;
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
