// The dot product with two, four and eight accumulators, each written out in
// full so that it can be read alone. With one, it is first_kernel.cpp, which
// also explains the boilerplate.

#include "variants/dot.hpp"

#include "lanefit/first_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/dot.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

// [dot-step]
// sum + a·b, for the vector of elements that starts at i.
HWY_INLINE Vector add_product(Values a, Values b, size_t i, Vector sum) {
  const Doubles d;
  return hn::MulAdd(hn::LoadU(d, &a[i]), hn::LoadU(d, &b[i]), sum);
}
// [/dot-step]

// [dot-tail]
// Adds the elements from i on to the lanes of `sums`.
HWY_INLINE double finish_dot(Values a, Values b, size_t i, Vector sums) {
  const Doubles d;
  for (; i + hn::Lanes(d) <= a.size(); i += hn::Lanes(d)) {
    sums = add_product(a, b, i, sums);  // whole vectors
  }
  double sum = hn::GetLane(hn::SumOfLanes(d, sums));
  for (; i < a.size(); ++i) {
    sum += a[i] * b[i];  // single elements
  }
  return sum;
}
// [/dot-tail]

// [dot-two]
double dot_unrolled_2(Values a, Values b) {
  const size_t lanes = hn::Lanes(Doubles());
  Vector s0 = hn::Zero(Doubles()), s1 = s0;
  size_t i = 0;
  for (; i + 2 * lanes <= a.size(); i += 2 * lanes) {
    s0 = add_product(a, b, i, s0);
    s1 = add_product(a, b, i + lanes, s1);  // does not wait for s0
  }
  return finish_dot(a, b, i, hn::Add(s0, s1));
}
// [/dot-two]

double dot_unrolled_4(Values a, Values b) {
  const size_t lanes = hn::Lanes(Doubles());
  Vector s0 = hn::Zero(Doubles()), s1 = s0, s2 = s0, s3 = s0;
  size_t i = 0;
  for (; i + 4 * lanes <= a.size(); i += 4 * lanes) {
    s0 = add_product(a, b, i, s0);
    s1 = add_product(a, b, i + lanes, s1);
    s2 = add_product(a, b, i + 2 * lanes, s2);
    s3 = add_product(a, b, i + 3 * lanes, s3);
  }
  return finish_dot(a, b, i, hn::Add(hn::Add(s0, s1), hn::Add(s2, s3)));
}

// An array would be shorter, but on Arm's SVE a vector has no size until the
// program runs, so it cannot be an array's element.
double dot_unrolled_8(Values a, Values b) {
  const size_t lanes = hn::Lanes(Doubles());
  Vector s0 = hn::Zero(Doubles()), s1 = s0, s2 = s0, s3 = s0;
  Vector s4 = s0, s5 = s0, s6 = s0, s7 = s0;
  size_t i = 0;
  for (; i + 8 * lanes <= a.size(); i += 8 * lanes) {
    s0 = add_product(a, b, i, s0);
    s1 = add_product(a, b, i + lanes, s1);
    s2 = add_product(a, b, i + 2 * lanes, s2);
    s3 = add_product(a, b, i + 3 * lanes, s3);
    s4 = add_product(a, b, i + 4 * lanes, s4);
    s5 = add_product(a, b, i + 5 * lanes, s5);
    s6 = add_product(a, b, i + 6 * lanes, s6);
    s7 = add_product(a, b, i + 7 * lanes, s7);
  }
  const Vector low = hn::Add(hn::Add(s0, s1), hn::Add(s2, s3));
  const Vector high = hn::Add(hn::Add(s4, s5), hn::Add(s6, s7));
  return finish_dot(a, b, i, hn::Add(low, high));
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(dot_unrolled_2);
HWY_EXPORT(dot_unrolled_4);
HWY_EXPORT(dot_unrolled_8);

double dot_1(Values a, Values b) {
  return simple_simd_dot(a, b);
}

double dot_2(Values a, Values b) {
  return HWY_DYNAMIC_DISPATCH(dot_unrolled_2)(a, b);
}

double dot_4(Values a, Values b) {
  return HWY_DYNAMIC_DISPATCH(dot_unrolled_4)(a, b);
}

double dot_8(Values a, Values b) {
  return HWY_DYNAMIC_DISPATCH(dot_unrolled_8)(a, b);
}

}  // namespace lanefit::variants
#endif
