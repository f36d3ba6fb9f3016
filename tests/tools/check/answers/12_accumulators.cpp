#include "variant.hpp"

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
  if (is_variant("scalar")) {
    double sums[16] = {};
    for (size_t j = 0; j < n; ++j)
      sums[j % 16] += w[j] * x[j];
    return dot(sums, std::vector<double>(16, 1.0));
  }
  const size_t width = is_variant("four") ? 4 : lanes;
  const size_t iteration_count = n / (4 * width);
  // Each accumulator takes the next vector, or a quarter of its own.
  const bool quarters = is_variant("quarters");
  const size_t accumulator_count = is_variant("shared")  ? 1
                                   : is_variant("two")   ? 2
                                   : is_variant("three") ? 3
                                                         : 4;
  auto a = hn::Zero(d), b = a, c = a, e = a;
  for (size_t iteration = 0; iteration < iteration_count; ++iteration) {
    for (size_t k = 0; k < 4; ++k) {
      const size_t j = width * (quarters ? k * iteration_count + iteration
                                         : 4 * iteration + k);
      const size_t index = (4 * iteration + k) % accumulator_count;
      auto& sums = index == 0 ? a : index == 1 ? b : index == 2 ? c : e;
      sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), sums);
    }
  }
  double sum =
      hn::GetLane(hn::SumOfLanes(d, hn::Add(hn::Add(a, b), hn::Add(c, e))));
  if (is_variant("no tail")) return sum;
  for (size_t j = iteration_count * 4 * width; j < n; ++j)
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
