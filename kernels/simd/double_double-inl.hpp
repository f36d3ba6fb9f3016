// Double-double arithmetic: a number kept as high + low has about 32 digits.
//
// It rests on one fact: the rounding error of a sum or a product of doubles
// is itself a double, and can be computed exactly.

#if defined(LANEFIT_DOUBLE_DOUBLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_DOUBLE_DOUBLE_INL
#undef LANEFIT_DOUBLE_DOUBLE_INL
#else
#define LANEFIT_DOUBLE_DOUBLE_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// [two-sum]
// Returns a + b rounded, and adds the rounding error to `low` (Knuth).
template <class V>
HWY_INLINE V two_sum(V a, V b, V& low) {
  const V sum = hn::Add(a, b);
  const V from_b = hn::Sub(sum, a);
  const V from_a = hn::Sub(sum, from_b);
  low = hn::Add(low, hn::Add(hn::Sub(a, from_a), hn::Sub(b, from_b)));
  return sum;
}
// [/two-sum]

// Returns a·b rounded, and adds the rounding error to `low`.
HWY_INLINE Vector two_product(Vector a, Vector b, Vector& low) {
  const Vector product = hn::Mul(a, b);
#if HWY_NATIVE_FMA
  // A fused instruction subtracts from the exact product, before rounding.
  low = hn::Add(low, hn::MulSub(a, b, product));
#else
  // Without one, split each factor into halves whose products are exact
  // (Dekker).
  const auto extract_high_bits = [](Vector v) HWY_ATTR {
    const Vector scaled = hn::Mul(v, hn::Set(Doubles(), 0x1p27 + 1));
    return hn::Sub(scaled, hn::Sub(scaled, v));
  };
  const Vector a1 = extract_high_bits(a), a2 = hn::Sub(a, a1);
  const Vector b1 = extract_high_bits(b), b2 = hn::Sub(b, b1);
  Vector error = hn::MulSub(a1, b1, product);
  error = hn::MulAdd(a2, b1, hn::MulAdd(a1, b2, error));
  low = hn::Add(low, hn::MulAdd(a2, b2, error));
#endif
  return product;
}

// (high, low) += a·b, in a third of the operations, for a `high` that is far
// larger than any term. So initialize it to an offset of 4·Σ|a·b|, and
// subtract that at the end. The increase of `high` is then found exactly by
// one subtraction, and the rest of the product goes to `low`.
HWY_INLINE void add_product_with_offset(Vector a, Vector b, Vector& high,
                                        Vector& low) {
  const Vector old_high = high;
#if HWY_NATIVE_FMA
  high = hn::MulAdd(a, b, old_high);
  low = hn::Add(low, hn::MulSub(a, b, hn::Sub(high, old_high)));
#else
  const Vector product = two_product(a, b, low);
  high = hn::Add(old_high, product);
  low = hn::Add(low, hn::Sub(product, hn::Sub(high, old_high)));
#endif
}

// Adds n terms to the pair high = pair[0], low = pair[1].
HWY_INLINE void add_to_double_double(const double* terms, size_t n,
                                     double* pair) {
  const OneDouble d;
  auto high = hn::Set(d, pair[0]), low = hn::Set(d, pair[1]);
  for (size_t i = 0; i < n; ++i) {
    high = two_sum(high, hn::Set(d, terms[i]), low);
  }
  pair[0] = hn::GetLane(high);
  pair[1] = hn::GetLane(low);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
