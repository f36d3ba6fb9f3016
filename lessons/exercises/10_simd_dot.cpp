// Compute w·x a whole vector at a time (lessons 04 and 15).
//
// Here n is a multiple of `lanes`. w and x may start at any address.
//
//   hn::Zero(d)                          a vector of zeros
//   hn::LoadU(d, p)                      the vector p[0], p[1], …
//   hn::MulAdd(a, b, c)                  a·b + c in every lane
//   hn::GetLane(hn::SumOfLanes(d, v))    v's lanes added up, as a double
//
// Check your answer with: ./learn check simd_dot

#include "kit/checker/exercise.hpp"

// kernels/simd/first_kernel.cpp explains the scaffolding around the function.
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
