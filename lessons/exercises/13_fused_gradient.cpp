// Compute the gradient in one pass over x (lesson 17).
//
//   e = w·row + b − y[i]        dw += e·row / m        db += e / m
//
// Do all three for one row, while it is in the cache, before you go on to the
// next. Row i is the x.cols doubles at x.row(i).data(). dw starts as x.cols
// zeros: fill it in, and return db.
//
//   hn::Set(d, e)          a vector with e in every lane
//   hn::StoreU(v, d, p)    writes v to p[0], p[1], …
//
// Check your answer with: ./learn check fused_gradient

#include "kit/checker/exercise.hpp"

// kernels/simd/first_kernel.cpp explains the scaffolding around the function.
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

  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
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
