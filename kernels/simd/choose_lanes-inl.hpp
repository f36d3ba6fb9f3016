// Selects the vectorization strategy for predict, cost and gradient.

#if defined(LANEFIT_CHOOSE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_CHOOSE_LANES_INL
#undef LANEFIT_CHOOSE_LANES_INL
#else
#define LANEFIT_CHOOSE_LANES_INL
#endif

#include <type_traits>

#include "simd/across_examples-inl.hpp"
#include "simd/across_features-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// A number that can be passed to a lambda and still be a template argument.
template <size_t N>
using Constant = std::integral_constant<size_t, N>;

// For rows of n features, calls one of two kernels: across_examples with n as
// a constant, or across_features with the tag of a vector that a row fills.
template <class AcrossExamples, class AcrossFeatures>
HWY_INLINE auto choose_lanes(size_t n, const AcrossExamples& across_examples,
                             const AcrossFeatures& across_features) {
  if (n == 1) return across_examples(Constant<1>());
  if (n == 2) return across_examples(Constant<2>());
  if (n == 3) return across_examples(Constant<3>());
  if (n == 4) return across_examples(Constant<4>());
  if constexpr (HWY_MAX_BYTES > 4 * sizeof(double)) {
    // A row must fill at least one vector, or the last could not be shifted
    // back.
    if (n < hn::Lanes(Doubles())) {
      return across_features(hn::CappedTag<double, 4>());
    }
  }
  return across_features(Doubles());
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
