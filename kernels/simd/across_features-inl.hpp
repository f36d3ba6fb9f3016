// Lanes across features, for rows of five features or more: a vector holds
// neighboring features of one row.
//
// Rows go four at a time, one from each quarter of the block. Memory then
// sees four sequential streams, which it serves faster than one. With 14
// rows:
//
//   row     0 1 2 | 3 4 5 | 6 7 8 | 9 10 11 | 12 13
//   i       0 1 2 | 0 1 2 | 0 1 2 | 0  1  2 | remainder
//
// A row seldom ends on a whole vector. In place of a scalar tail, its last
// vector is shifted back to end with the row. With 11 features and 4 lanes,
// that repeats feature 7, so that lane is zeroed:
//
//   feature   0 1 2 3 4 5 6 7 8 9 10
//   vector    a a a a b b b b
//                           c c c c

#if defined(LANEFIT_ACROSS_FEATURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_ACROSS_FEATURES_INL
#undef LANEFIT_ACROSS_FEATURES_INL
#else
#define LANEFIT_ACROSS_FEATURES_INL
#endif

#include "simd/kernels.hpp"
#include "simd/reduce_sum4-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Iteration i's rows: row i of each quarter of x.
struct FourRows {
  HWY_INLINE FourRows(MatrixView x, size_t i)
      : first(x.data + i * x.cols), stride(x.rows / 4 * x.cols), n(x.cols) {}

  HWY_INLINE const double* operator[](size_t k) const {
    return first + k * stride;
  }

  const double* first;
  size_t stride;  // the doubles in a quarter
  size_t n;
};

// The index at which a row's last vector begins. Requires n ≥ Lanes(d).
template <class D>
HWY_INLINE size_t get_last_vector_index(D d, size_t n) {
  return n - hn::Lanes(d);
}

// Zeroes the first lanes of a row's last vector: those that the vector before
// it has covered.
template <class D, class V>
HWY_INLINE V mask_overlap(D d, size_t n, V last) {
  const size_t lanes = hn::Lanes(d), overlap = (lanes - n % lanes) % lanes;
  const V overlap_mask = hn::VecFromMask(d, hn::FirstN(d, overlap));
  return hn::AndNot(overlap_mask, last);  // last & ~overlap_mask
}

// One step of four dot products: sk += w·rows[k], for the vector of features
// at j. The four share the load of w, and are independent dependency chains.
template <class D, class V>
HWY_INLINE void add_products(D d, FourRows rows, const double* w, size_t j,
                             V& s0, V& s1, V& s2, V& s3) {
  const V weights = hn::LoadU(d, w + j);
  s0 = hn::MulAdd(weights, hn::LoadU(d, rows[0] + j), s0);
  s1 = hn::MulAdd(weights, hn::LoadU(d, rows[1] + j), s1);
  s2 = hn::MulAdd(weights, hn::LoadU(d, rows[2] + j), s2);
  s3 = hn::MulAdd(weights, hn::LoadU(d, rows[3] + j), s3);
}

// A row's last vector, or w's, with zeros in the repeated lanes. Both need
// them: if the caller's data hold an ∞, 0·∞ would turn that sum into NaN.
template <class D>
HWY_INLINE hn::Vec<D> load_last_vector(D d, const double* values, size_t n) {
  return mask_overlap(d, n,
                      hn::LoadU(d, values + get_last_vector_index(d, n)));
}

// The last step of the four dot products, and then their horizontal
// reductions. `last_w` is load_last_vector of w, which is the same in every
// iteration.
template <class D, class V>
HWY_INLINE Double4 finish_dot4(D d, FourRows rows, V last_w, V s0, V s1, V s2,
                               V s3) {
  s0 = hn::MulAdd(last_w, load_last_vector(d, rows[0], rows.n), s0);
  s1 = hn::MulAdd(last_w, load_last_vector(d, rows[1], rows.n), s1);
  s2 = hn::MulAdd(last_w, load_last_vector(d, rows[2], rows.n), s2);
  s3 = hn::MulAdd(last_w, load_last_vector(d, rows[3], rows.n), s3);
  return reduce_sum4(d, s0, s1, s2, s3);
}

// For each of the four rows, w·row plus the sum of the lanes of its sk.
template <class D, class V>
HWY_INLINE Double4 compute_dot4(D d, FourRows rows, const double* w, V last_w,
                                V s0, V s1, V s2, V s3) {
  for (size_t j = 0; j < get_last_vector_index(d, rows.n);
       j += hn::Lanes(d)) {
    add_products(d, rows, w, j, s0, s1, s2, s3);
  }
  return finish_dot4(d, rows, last_w, s0, s1, s2, s3);
}

// A vector whose lanes add up to `value`.
template <class D>
HWY_INLINE hn::Vec<D> divide_across_lanes(D d, double value) {
  return hn::Set(d, value / static_cast<double>(hn::Lanes(d)));
}

// b − y, divided across the lanes. A dot product that starts from this, in
// place of zero, comes out as the error w·x + b − y. Adding b − y afterwards
// would be simpler, but would lengthen the dependency chain that leads to dw.
template <class D>
HWY_INLINE hn::Vec<D> init_error_sum(D d, double b, double y) {
  return hn::MulAdd(hn::Set(d, y), divide_across_lanes(d, -1),
                    divide_across_lanes(d, b));
}

// The errors of iteration i's rows.
template <class D, class V>
HWY_INLINE Double4 compute_errors4(D d, MatrixView x, const double* y,
                                   size_t i, const double* w, V last_w,
                                   double b) {
  const size_t quarter = x.rows / 4;
  return compute_dot4(d, FourRows(x, i), w, last_w,
                      init_error_sum(d, b, y[i]),
                      init_error_sum(d, b, y[i + quarter]),
                      init_error_sum(d, b, y[i + 2 * quarter]),
                      init_error_sum(d, b, y[i + 3 * quarter]));
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
