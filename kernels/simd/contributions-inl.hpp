// The second half of a gradient across features: dw += e·row, which is that
// row's contribution to dw. Four rows go together, and share each load and
// store.
//
// The shifted last vector overlaps the one before it. Store-to-load
// forwarding works for a load of the same address, but a load that only
// overlaps the store stalls. So the last vector's sums stay apart, in
// `last_dw`:
//
//   feature   0 1 2 3 4 5 6 7 8 9 10
//   dw        a a a a b b b b          in memory, updated every iteration
//   last_dw                 ? c c c    in a register, added after the last
//
// The lane marked ? collects feature 7 a second time, and is then discarded.

#if defined(LANEFIT_CONTRIBUTIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_CONTRIBUTIONS_INL
#undef LANEFIT_CONTRIBUTIONS_INL
#else
#define LANEFIT_CONTRIBUTIONS_INL
#endif

#include "simd/across_features-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// sum + Σ e[k]·rows[k], for the vector of features at j.
template <class D, class V>
HWY_INLINE V sum_contributions(D d, FourRows rows, const Double4& e, size_t j,
                               V sum) {
  // Two dependency chains of two FMAs finish sooner than one chain of four.
  V other = hn::Mul(hn::Set(d, e[0]), hn::LoadU(d, rows[0] + j));
  sum = hn::MulAdd(hn::Set(d, e[1]), hn::LoadU(d, rows[1] + j), sum);
  other = hn::MulAdd(hn::Set(d, e[2]), hn::LoadU(d, rows[2] + j), other);
  sum = hn::MulAdd(hn::Set(d, e[3]), hn::LoadU(d, rows[3] + j), sum);
  return hn::Add(sum, other);
}

// Adds the four rows' contributions to the vector of dw at j.
template <class D>
HWY_INLINE void add_contributions_at(D d, FourRows rows, const Double4& e,
                                     size_t j, double* dw) {
  hn::StoreU(sum_contributions(d, rows, e, j, hn::LoadU(d, dw + j)), d,
             dw + j);
}

// Adds their contributions to all of dw: the last vector's go to `last_dw`.
template <class D, class V>
HWY_INLINE void add_contributions(D d, FourRows rows, const Double4& e,
                                  double* dw, V& last_dw) {
  const size_t last = get_last_vector_index(d, rows.n);
  last_dw = sum_contributions(d, rows, e, last, last_dw);
  for (size_t j = 0; j < last; j += hn::Lanes(d)) {
    add_contributions_at(d, rows, e, j, dw);
  }
}

// After the last iteration: adds `last_dw`, without its repeated lanes, to
// dw.
template <class D, class V>
HWY_INLINE void add_last_vector(D d, V last_dw, size_t n, double* dw) {
  double* end = dw + get_last_vector_index(d, n);
  const V masked = mask_overlap(d, n, last_dw);
  hn::StoreU(hn::Add(hn::LoadU(d, end), masked), d, end);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
