// The gradient in one pass, a row at a time: the plain loops, with each inner
// loop handed to a SIMD kernel.

#include "variants/gradient.hpp"
#include "variants/gradient_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/gradient_one_row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

ErrorSums accumulate_one_row(MatrixView x, const double* y, const double* w,
                             double b, double* dw) {
  const size_t n = x.cols;
  double errors = 0.0, squares = 0.0;
  // [variant-one-row]
  for (size_t i = 0; i < x.rows; ++i) {
    const double* row = x.row(i).data();
    const double e = dot_product(w, row, n) + b - y[i];  // fetches the row
    axpy(e, row, dw, n);  // dw += e·row, from the cache
    errors += e;
    squares += e * e;
  }
  // [/variant-one-row]
  return {errors, squares};
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(accumulate_one_row);

Gradient compute_gradient_one_row(MatrixView x, Values y,
                                  const Model& model) {
  return compute_mean_gradient(HWY_DYNAMIC_DISPATCH(accumulate_one_row), x, y,
                               model);
}

}  // namespace lanefit::variants
#endif
