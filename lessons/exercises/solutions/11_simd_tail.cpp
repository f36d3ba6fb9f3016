// Finish a dot product of any length (lesson 15).
//
// The loop below stops when less than a whole vector is left. With 4 lanes
// and n = 11, that leaves 3 elements: the tail. Add their products to `sum`,
// without reading past the end of w or x.
//
// Check your answer with: ./learn check simd_tail

#include "kit/checker/exercise.hpp"

// kernels/simd/first_kernel.cpp explains the scaffolding around the function.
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

  // Your code starts here.
  while (j < n) {  // at most lanes − 1 times, so its speed hardly matters
    sum += w[j] * x[j];
    ++j;
  }
  // Your code ends here.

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
