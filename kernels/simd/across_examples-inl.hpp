// Lanes across examples, for rows of up to four features.
//
// So short a row would leave most lanes empty. Instead each lane takes a row
// of its own, and each vector holds one feature. With 3 features and 4 lanes,
// the rows a, b, c and d are deinterleaved:
//
//   memory   a0 a1 a2 b0 b1 b2 c0 c1 c2 d0 d1 d2
//
//   x0       a0 b0 c0 d0
//   x1       a1 b1 c1 d1
//   x2       a2 b2 c2 d2
//
// Then w0·x0 + w1·x1 + w2·x2 + b is four predictions, one in each lane, with
// no slow horizontal reduction.

#if defined(LANEFIT_ACROSS_EXAMPLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_ACROSS_EXAMPLES_INL
#undef LANEFIT_ACROSS_EXAMPLES_INL
#else
#define LANEFIT_ACROSS_EXAMPLES_INL
#endif

#include "lanefit/matrix.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Deinterleaves one row for each lane, from row i on. N is x.cols, known to
// the compiler so that unused vectors cost nothing; those are zeros. It also
// prefetches the data that lie `ahead` doubles further on.
template <size_t N>
HWY_INLINE void load_columns(MatrixView x, size_t i, size_t ahead, Vector& x0,
                             Vector& x1, Vector& x2, Vector& x3) {
  const Doubles d;
  const double* rows = x.data + i * N;
  for (size_t k = 0; k < N * hn::Lanes(d); k += doubles_per_cache_line) {
    prefetch(rows + k, ahead);
  }
  x0 = x1 = x2 = x3 = hn::Zero(d);
  if constexpr (N == 1) x0 = hn::LoadU(d, rows);
  if constexpr (N == 2) hn::LoadInterleaved2(d, rows, x0, x1);
  if constexpr (N == 3) hn::LoadInterleaved3(d, rows, x0, x1, x2);
  if constexpr (N == 4) hn::LoadInterleaved4(d, rows, x0, x1, x2, x3);
}

// w·x + b in every lane. Set(d, value) broadcasts one value to all the lanes.
template <size_t N>
HWY_INLINE Vector predict_lanes(const double* w, double b, Vector x0,
                                Vector x1, Vector x2, Vector x3) {
  const Doubles d;
  Vector f = hn::MulAdd(hn::Set(d, w[0]), x0, hn::Set(d, b));
  if constexpr (N > 1) f = hn::MulAdd(hn::Set(d, w[1]), x1, f);
  if constexpr (N > 2) f = hn::MulAdd(hn::Set(d, w[2]), x2, f);
  if constexpr (N > 3) f = hn::MulAdd(hn::Set(d, w[3]), x3, f);
  return f;
}

// dw[j] += the sum of gj's lanes, for each of the N features.
template <size_t N>
HWY_INLINE void add_lane_sums(Vector g0, Vector g1, Vector g2, Vector g3,
                              double* dw) {
  const Doubles d;
  dw[0] += reduce_sum(d, g0);
  if constexpr (N > 1) dw[1] += reduce_sum(d, g1);
  if constexpr (N > 2) dw[2] += reduce_sum(d, g2);
  if constexpr (N > 3) dw[3] += reduce_sum(d, g3);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
