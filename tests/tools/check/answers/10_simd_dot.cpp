#include "variant.hpp"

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
  if (is_variant("scalar")) return dot({w, n}, {x, n});
  if (is_variant("scalar, unrolled")) {
    double sums[4] = {};
    for (size_t j = 0; j < n; ++j)
      sums[j % 4] += w[j] * x[j];
    return sums[0] + sums[1] + sums[2] + sums[3];
  }
  const size_t step = is_variant("four") ? 4 : lanes;
  const bool aligned = is_variant("Load");
  const bool eager = is_variant("sums lanes every time");
  auto sums = hn::Zero(d);
  double sum = 0.0;
  for (size_t j = 0; j < n; j += step) {
    const auto product =
        hn::Mul(aligned ? hn::Load(d, w + j) : hn::LoadU(d, w + j),
                hn::LoadU(d, x + j));
    sums = hn::Add(sums, product);
    sum += hn::GetLane(hn::SumOfLanes(d, product));
  }
  if (is_variant("array of four")) {
    double parts[4];
    hn::StoreU(sums, d, parts);
    return parts[0] + parts[1] + parts[2] + parts[3];
  }
  if (is_variant("one lane")) return hn::GetLane(sums);
  return eager ? sum : hn::GetLane(hn::SumOfLanes(d, sums));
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
