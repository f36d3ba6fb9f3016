// The Cholesky factor R of a matrix G, with RᵀR = G, and its inverse.
//
// Both are found a row at a time. Row j is what is left of G's row, or of the
// identity's, after subtracting R(i, j) times each finished row i, divided by
// R(j, j). For six rows together, subtracting all the rows above them is a
// matrix product, and so nearly all the work runs on register tiles.

#include <algorithm>
#include <cmath>

#include "simd/algebra.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/cholesky.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/register_tile-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Finishes columns `begin` to `end` of row j of `out`, from which the rows
// above `first` have been subtracted already.
HWY_INLINE void subtract_rows(const Matrix& r, size_t first, size_t j,
                              size_t begin, size_t end, Matrix& out) {
  for (size_t i = first; i < j; ++i) {
    axpy(-r(i, j), &out(i, begin), &out(j, begin), end - begin);
  }
}

HWY_INLINE void scale_values(double* values, size_t n, double factor) {
  for_each_vector(n, [&](auto d, size_t k) HWY_ATTR {
    hn::StoreU(hn::Mul(hn::LoadU(d, values + k), hn::Set(d, factor)), d,
               values + k);
  });
}

bool factorize_cholesky(Matrix& r, size_t size) {
  Prefetcher no_prefetch{.from = r.data()};  // the data are in cache
  for (size_t first = 0; first < size; first += tile_height) {
    const MatrixView above = r.view().slice(0, first);
    for (size_t k = first / get_tile_width() * get_tile_width(); k < size;
         k += get_tile_width()) {
      add_tile_up_to({.a = above, .b = above, .c = r, .sign = -1}, first, k,
                     size, no_prefetch);
    }
    for (size_t j = first; j < std::min(first + tile_height, size); ++j) {
      subtract_rows(r, first, j, j, size, r);
      if (!(r(j, j) > 0)) return false;
      scale_values(&r(j, j), size - j, 1 / std::sqrt(r(j, j)));
      std::fill_n(&r(j, 0), j, 0.0);
    }
  }
  return true;
}

Matrix compute_transposed_inverse(const Matrix& r, size_t size) {
  Prefetcher no_prefetch{.from = r.data()};  // the data are in cache
  Matrix lower(size + tile_height, get_padded_size(size), 0.0);
  for (size_t first = 0; first < size; first += tile_height) {
    for (size_t k = 0; k < first; k += get_tile_width()) {
      // The rows above k have only zeros in these columns.
      const Product product{.a = r.view().slice(k, first - k),
                            .b = lower.view().slice(k, first - k),
                            .c = lower,
                            .sign = -1};
      add_tile_up_to(product, first, k, first, no_prefetch);
    }
    for (size_t j = first; j < std::min(first + tile_height, size); ++j) {
      subtract_rows(r, first, j, 0, j, lower);
      lower(j, j) = 1.0;
      scale_values(&lower(j, 0), j + 1, 1 / r(j, j));
    }
  }
  return lower;
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(factorize_cholesky);
HWY_EXPORT(compute_transposed_inverse);

bool factorize_cholesky(Matrix& r, size_t size) {
  return HWY_DYNAMIC_DISPATCH(factorize_cholesky)(r, size);
}

Matrix compute_transposed_inverse(const Matrix& r, size_t size) {
  return HWY_DYNAMIC_DISPATCH(compute_transposed_inverse)(r, size);
}

}  // namespace lanefit::simd
#endif
