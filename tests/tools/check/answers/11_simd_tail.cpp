#include "variant.hpp"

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
  const size_t end = is_variant("whole vector") ? n : n - n % lanes;
  auto sums = hn::Zero(d);
  size_t j = 0;
  for (; j < end; j += lanes) {
    sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), sums);
  }
  if (is_variant("padded copy")) {
    std::vector<double> products(lanes, 0.0);
    for (size_t k = 0; j < n; ++j, ++k)
      products[k] = w[j] * x[j];
    sums = hn::Add(sums, hn::LoadU(d, products.data()));
  }
  if (is_variant("masked") && j < n) {
    const auto mask = hn::FirstN(d, n - j);
    sums = hn::MulAdd(hn::IfThenElseZero(mask, hn::LoadU(d, w + j)),
                      hn::LoadU(d, x + j), sums);
    j = n;
  }
  double sum = hn::GetLane(hn::SumOfLanes(d, sums));
  if (is_variant("no tail")) return sum;
  if (is_variant("four")) j = n - n % 4;
  for (; j < n; ++j)
    sum += w[j] * x[j];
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
