#include "kit/checker/exercise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "12_accumulators.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::exercise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double simd_dot(const double* w, const double* x, size_t n) {
  const hn::ScalableTag<double> d;
  const size_t lanes = hn::Lanes(d);

  auto s0 = hn::Zero(d);
  auto s1 = hn::Zero(d);
  auto s2 = hn::Zero(d);
  auto s3 = hn::Zero(d);
  size_t j = 0;
  while (j + 4 * lanes <= n) {
    s0 = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), s0);
    j += lanes;
    s1 = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), s1);
    j += lanes;
    s2 = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), s2);
    j += lanes;
    s3 = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), s3);
    j += lanes;
  }
  for (; j + lanes <= n; j += lanes) {
    s0 = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), s0);
  }
  const auto sums = hn::Add(hn::Add(s0, s1), hn::Add(s2, s3));
  double sum = hn::GetLane(hn::SumOfLanes(d, sums));
  for (; j < n; ++j) {
    sum += w[j] * x[j];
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
