// Keep several multiply-adds in flight (lesson 15).
//
// With one vector of running sums, each MulAdd waits for the one before it.
// Compute w·x with four such vectors, the accumulators, none of which waits
// for another. n may be any length. hn::Add(a, b) adds two vectors.
//
// Check your answer with: ./learn check accumulators

#include "kit/checker/exercise.hpp"

// kernels/simd/first_kernel.cpp explains the scaffolding around the function.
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

  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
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
