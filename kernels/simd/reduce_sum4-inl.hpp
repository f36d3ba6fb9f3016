// The horizontal reductions of four vectors at once.
//
// One vector of 4 lanes takes two steps to add up, in which ever fewer lanes
// do useful work. Four vectors can share those steps. Each
// `add_adjacent_lanes` adds neighboring lanes, which makes room for two
// vectors in one:
//
//   a0 a1 a2 a3  ┐
//                ├─  a0+a1  a2+a3  b0+b1  b2+b3  ┐
//   b0 b1 b2 b3  ┘                               │
//                                                ├─  Σa  Σb  Σc  Σd
//   c0 c1 c2 c3  ┐                               │
//                ├─  c0+c1  c2+c3  d0+d1  d2+d3  ┘
//   d0 d1 d2 d3  ┘
//
// That is three additions in place of eight.

#if defined(LANEFIT_REDUCE_SUM4_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_REDUCE_SUM4_INL
#undef LANEFIT_REDUCE_SUM4_INL
#else
#define LANEFIT_REDUCE_SUM4_INL
#endif

#include "simd/kernels.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// A value for each of four rows. There is room to store a whole vector.
struct Double4 {
  HWY_ALIGN double values[HWY_MAX(4, hn::MaxLanes(Doubles()))];

  HWY_INLINE double operator[](size_t k) const { return values[k]; }
};

#if HWY_TARGET == HWY_SCALAR  // one lane: nothing to add

template <class D, class V>
HWY_INLINE Double4 reduce_sum4(D d, V s0, V s1, V s2, V s3) {
  return {{reduce_sum(d, s0), reduce_sum(d, s1), reduce_sum(d, s2),
           reduce_sum(d, s3)}};
}

#else

// ConcatEven(d, b, a) is a's even lanes and then b's: a0 a2 b0 b2.
template <class D, class V>
HWY_INLINE V add_adjacent_lanes(D d, V a, V b) {
  return hn::Add(hn::ConcatEven(d, b, a), hn::ConcatOdd(d, b, a));
}

template <class D, class V>
HWY_INLINE Double4 reduce_sum4(D d, V s0, V s1, V s2, V s3) {
  Double4 totals;
  const V first = add_adjacent_lanes(d, s0, s1),
          second = add_adjacent_lanes(d, s2, s3);
  if (hn::Lanes(d) == 2) {  // those are the four sums already
    hn::StoreU(first, d, totals.values);
    hn::StoreU(second, d, totals.values + 2);
    return totals;
  }
  V all = add_adjacent_lanes(d, first, second);
  // Each doubling of the lanes beyond four takes one more step.
  for (size_t lanes = hn::Lanes(d); lanes > 4; lanes /= 2) {
    all = add_adjacent_lanes(d, all, all);
  }
  hn::StoreU(all, d, totals.values);
  return totals;
}

#endif

// Σe and Σe², accumulated four errors at a time.
class ErrorAccumulator {
 public:
  HWY_INLINE void add_errors(const Double4& errors) {
    const hn::CappedTag<double, 4> d;  // a vector of at most four lanes
    for (size_t k = 0; k < 4; k += hn::Lanes(d)) {
      const auto e = hn::LoadU(d, errors.values + k);
      hn::StoreU(hn::Add(e, hn::LoadU(d, errors_ + k)), d, errors_ + k);
      hn::StoreU(hn::MulAdd(e, e, hn::LoadU(d, squares_ + k)), d,
                 squares_ + k);
    }
  }
  HWY_INLINE ErrorSums get_sums() const {
    return {errors_[0] + errors_[1] + errors_[2] + errors_[3],
            squares_[0] + squares_[1] + squares_[2] + squares_[3]};
  }

 private:
  // Arrays, because on Arm's SVE a vector cannot be a member.
  double errors_[4] = {};
  double squares_[4] = {};
};

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
