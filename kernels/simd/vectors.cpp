// The dispatched entry points of vectors-inl.hpp.

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

double dot(const double* a, const double* b, size_t n) {
  return dot_product(a, b, n);
}

double dot_f32(const float* a, const float* b, size_t n) {
  return dot_product(a, b, n);
}

void update(double* w, double alpha, const double* dw, size_t n) {
  update_weights(w, alpha, dw, n);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(dot);
HWY_EXPORT(dot_f32);
HWY_EXPORT(update);

double dot(const double* a, const double* b, size_t n) {
  return HWY_DYNAMIC_DISPATCH(dot)(a, b, n);
}

double dot_f32(const float* a, const float* b, size_t n) {
  return HWY_DYNAMIC_DISPATCH(dot_f32)(a, b, n);
}

void update(double* w, double alpha, const double* dw, size_t n) {
  HWY_DYNAMIC_DISPATCH(update)(w, alpha, dw, n);
}

}  // namespace lanefit::simd
#endif
