// The plain dot product, with permission to reassociate the sum. Highway only
// compiles it for every target here: the compiler auto-vectorizes it.

#include "variants/dot.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/dot_pragma.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {

double dot_omp_simd(const double* w, const double* x, size_t n) {
  // [dot-pragma]
  double sum = 0.0;
#pragma omp simd reduction(+ : sum)
  for (size_t j = 0; j < n; ++j) {
    sum += w[j] * x[j];
  }
  // [/dot-pragma]
  return sum;
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(dot_omp_simd);

double dot_pragma(Values a, Values b) {
  return HWY_DYNAMIC_DISPATCH(dot_omp_simd)(a.data(), b.data(), a.size());
}

}  // namespace lanefit::variants
#endif
