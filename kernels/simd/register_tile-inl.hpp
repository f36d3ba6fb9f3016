// The microkernel of a matrix product, C += AᵀB. Lesson 24 leads to it.
//
// Each value is used many times, so the product is compute-bound if there are
// few loads for each FMA. A tile of C stays in registers while we go down the
// rows of A and B. For each row:
//
//                       B: two vectors
//                       low       high
//                     ┌─────────┬─────────┐
//   A: six values,  0 │ low0    │ high0   │     8 loads feed
//   broadcast       1 │ low1    │ high1   │     12 multiply-adds,
//   to all          : │   :     │   :     │     all independent of
//   lanes           5 │ low5    │ high5   │     one another
//                     └─────────┴─────────┘
//
// Twelve sums and three operands fit in the sixteen registers of AVX2.

#if defined(LANEFIT_REGISTER_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_REGISTER_TILE_INL
#undef LANEFIT_REGISTER_TILE_INL
#else
#define LANEFIT_REGISTER_TILE_INL
#endif

#include "simd/algebra.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// One row of the tile: low += a·b_low, and high += a·b_high.
HWY_INLINE void add_tile_row(double a, Vector b_low, Vector b_high,
                             Vector& low, Vector& high) {
  low = hn::MulAdd(hn::Set(Doubles(), a), b_low, low);
  high = hn::MulAdd(hn::Set(Doubles(), a), b_high, high);
}

template <size_t vectors>
HWY_INLINE void store_sums(Vector low, Vector high, double sign, double* c) {
  const Doubles d;
  hn::StoreU(hn::MulAdd(hn::Set(d, sign), low, hn::LoadU(d, c)), d, c);
  if constexpr (vectors == 1) return;  // the compiler then drops `high`
  c += hn::Lanes(d);
  hn::StoreU(hn::MulAdd(hn::Set(d, sign), high, hn::LoadU(d, c)), d, c);
}

// The tile whose corner is C(j, k), one or two vectors wide.
template <size_t vectors>
HWY_INLINE void add_tile(const Product& p, size_t j, size_t k,
                         Prefetcher& prefetcher) {
  const Doubles d;
  const size_t lanes = hn::Lanes(d);
  // [register-tile]
  Vector low0 = hn::Zero(d), low1 = low0, low2 = low0, low3 = low0;
  Vector low4 = low0, low5 = low0, high0 = low0, high1 = low0;
  Vector high2 = low0, high3 = low0, high4 = low0, high5 = low0;
  const double *a = p.a.data + j, *b = p.b.data + k;  // in row 0
  for (size_t i = 0; i < p.a.rows; ++i, a += p.a.cols, b += p.b.cols) {
    const Vector b_low = hn::LoadU(d, b);
    const Vector b_high = vectors == 2 ? hn::LoadU(d, b + lanes) : b_low;
    add_tile_row(a[0], b_low, b_high, low0, high0);
    add_tile_row(a[1], b_low, b_high, low1, high1);
    add_tile_row(a[2], b_low, b_high, low2, high2);
    add_tile_row(a[3], b_low, b_high, low3, high3);
    add_tile_row(a[4], b_low, b_high, low4, high4);
    add_tile_row(a[5], b_low, b_high, low5, high5);
    prefetcher.prefetch_next();  // part of the next panel
  }
  // [/register-tile]
  store_sums<vectors>(low0, high0, p.sign, &p.c(j, k));
  store_sums<vectors>(low1, high1, p.sign, &p.c(j + 1, k));
  store_sums<vectors>(low2, high2, p.sign, &p.c(j + 2, k));
  store_sums<vectors>(low3, high3, p.sign, &p.c(j + 3, k));
  store_sums<vectors>(low4, high4, p.sign, &p.c(j + 4, k));
  store_sums<vectors>(low5, high5, p.sign, &p.c(j + 5, k));
}

// The tile at C(j, k), where only the columns before `end` are needed.
HWY_INLINE void add_tile_up_to(const Product& p, size_t j, size_t k,
                               size_t end, Prefetcher& prefetcher) {
  if (k + hn::Lanes(Doubles()) < end) return add_tile<2>(p, j, k, prefetcher);
  add_tile<1>(p, j, k, prefetcher);
}

HWY_INLINE size_t get_tile_width() {
  return 2 * hn::Lanes(Doubles());
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
