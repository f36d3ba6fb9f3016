// Dot products that differ in their rounding error.

#include "variants/precision.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/precision.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/double_double-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

// A vector holds twice as many floats as doubles, and each lane is a sum of
// its own. Four accumulators hide the latency of the FMAs.
float dot_float_simd(const float* a, const float* b, size_t n) {
  const hn::ScalableTag<float> d;
  const size_t lanes = hn::Lanes(d);
  const auto add_product = [&](size_t i, auto sum) HWY_ATTR {
    return hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), sum);
  };
  auto s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
  size_t i = 0;
  for (; i + 4 * lanes <= n; i += 4 * lanes) {
    s0 = add_product(i, s0), s1 = add_product(i + lanes, s1);
    s2 = add_product(i + 2 * lanes, s2), s3 = add_product(i + 3 * lanes, s3);
  }
  const auto all = hn::Add(hn::Add(s0, s1), hn::Add(s2, s3));
  float sum = hn::GetLane(hn::SumOfLanes(d, all));
  for (; i < n; ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

double dot_double_double(const double* a, const double* b, size_t n) {
  const Doubles d;
  const size_t lanes = hn::Lanes(d);
  // [variant-compensated]
  Vector high = hn::Zero(d), low = high;  // the sum and its rounding error
  const auto add_product = [&](Vector u, Vector v) HWY_ATTR {
    Vector error = hn::Zero(d);
    const Vector product = two_product(u, v, error);
    high = two_sum(high, product, error);
    low = hn::Add(low, error);
  };
  // [/variant-compensated]
  size_t i = 0;
  for (; i + lanes <= n; i += lanes) {
    add_product(load_and_prefetch(a + i), load_and_prefetch(b + i));
  }
  for (; i < n; ++i) {  // in the first lane alone
    add_product(hn::IfThenElseZero(hn::FirstN(d, 1), hn::Set(d, a[i])),
                hn::Set(d, b[i]));
  }

  // The horizontal reduction must be compensated too.
  HWY_ALIGN double highs[hn::MaxLanes(Doubles())];
  hn::Store(high, d, highs);
  double pair[] = {0.0, reduce_sum(d, low)};
  add_to_double_double(highs, lanes, pair);
  return pair[0] + pair[1];
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

double dot_float_loop(Floats a, Floats b) {
  // [variant-float-loop]
  float sum = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    sum += a[i] * b[i];
  }
  // [/variant-float-loop]
  return sum;
}

double dot_float_kahan(Floats a, Floats b) {
  // [variant-kahan]
  float sum = 0, compensation = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    const float term = a[i] * b[i] + compensation;  // add the last error
    const float next = sum + term;                  // this rounds
    compensation = term - (next - sum);             // the rounding error
    sum = next;
  }
  // [/variant-kahan]
  return sum;
}

HWY_EXPORT(dot_float_simd);
HWY_EXPORT(dot_double_double);

double dot_float_lanes(Floats a, Floats b) {
  return HWY_DYNAMIC_DISPATCH(dot_float_simd)(a.data(), b.data(), a.size());
}

double dot_compensated(Values a, Values b) {
  return HWY_DYNAMIC_DISPATCH(dot_double_double)(a.data(), b.data(),
                                                 a.size());
}

}  // namespace lanefit::variants
#endif
