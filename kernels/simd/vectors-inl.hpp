// The dot product and the update, inline so that other kernels can call them
// once per row without a dispatch.

#if defined(LANEFIT_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_VECTORS_INL
#undef LANEFIT_VECTORS_INL
#else
#define LANEFIT_VECTORS_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// [load-doubles]
HWY_INLINE Vector load_doubles(const double* p) {
  return hn::LoadU(Doubles(), p);
}

// Floats are widened as they arrive: as many as a vector has doubles.
HWY_INLINE Vector load_doubles(const float* p) {
  return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), p));
}
// [/load-doubles]

// Σ a[i]·b[i] over n elements; any alignment.
//
// An FMA has a latency of about four cycles, but the CPU can issue one or two
// every cycle. One accumulator makes a single dependency chain. Four keep
// four FMAs in flight, which is as fast as their loads can arrive.
template <class T>
HWY_INLINE double dot_product(const T* a, const T* b, size_t n) {
  const Doubles d;
  const size_t lanes = hn::Lanes(d);
  const auto add_product = [&](size_t i, Vector sum) HWY_ATTR {
    return hn::MulAdd(load_doubles(a + i), load_doubles(b + i), sum);
  };

  double sum = 0.0;
  size_t i = 0;
  if (n >= lanes) {  // a needless reduction would double a short dot's time
    Vector s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
    for (; i + 4 * lanes <= n; i += 4 * lanes) {
      s0 = add_product(i, s0);
      s1 = add_product(i + lanes, s1);
      s2 = add_product(i + 2 * lanes, s2);
      s3 = add_product(i + 3 * lanes, s3);
    }
    for (; i + lanes <= n; i += lanes) {
      s0 = add_product(i, s0);
    }
    sum = reduce_sum(d, hn::Add(hn::Add(s0, s1), hn::Add(s2, s3)));
  }
  // The tail. for_each_vector, in lanes-inl.hpp, explains k.
  for (size_t k = 1; i < n && k < lanes; ++i, ++k) {
    sum += static_cast<double>(a[i]) * b[i];
  }
  return sum;
}

// [update-simd]
// w −= alpha·dw. No lane depends on another, so a whole vector of weights
// moves at once. NegMulAdd(a, b, c) is c − a·b.
HWY_INLINE void update_weights(double* w, double alpha, const double* dw,
                               size_t n) {
  for_each_vector(n, [&](auto d, size_t j) HWY_ATTR {
    const auto updated = hn::NegMulAdd(
        hn::Set(d, alpha), hn::LoadU(d, dw + j), hn::LoadU(d, w + j));
    hn::StoreU(updated, d, w + j);
  });
}
// [/update-simd]

// y += alpha·x, under its name in BLAS.
HWY_INLINE void axpy(double alpha, const double* x, double* y, size_t n) {
  update_weights(y, -alpha, x, n);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
