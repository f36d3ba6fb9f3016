// Reduces any number of rows to an upper triangular R factor with the same
// cost function: |Rv| = |Zv| for every v. This is QR by Householder
// reflections, fed a tile of rows at a time, so it needs no copy of the data.

#include <algorithm>
#include <cmath>

#include "simd/algebra.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/update_qr.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/tile-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// The tile's rows are stacked under R. For each column k, one reflection
// zeroes the tile's column and combines its norm with R's diagonal. The
// same reflection is then applied to the later columns.
void update_qr_with_tile(Matrix& tile, size_t rows, double* r_factor) {
  const size_t size = tile.rows();
  for (size_t k = 0; k < size; ++k) {
    double* r = r_factor + k * size;
    const double* v = tile.row(k).data();
    const double squares = dot_product(v, v, rows);
    // Columns arrive at about unit size, so this is only rounding error, and
    // dividing by it could overflow.
    if (squares < 1e-200) continue;

    // The sign is chosen so that `head` adds magnitudes and cannot cancel.
    const double norm =
        -std::copysign(std::sqrt(r[k] * r[k] + squares), r[k]);
    const double head = r[k] - norm;
    const double weight = -1 / (norm * head);
    r[k] = norm;
    for (size_t j = k + 1; j < size; ++j) {
      double* column = tile.row(j).data();
      const double coefficient =
          weight * (head * r[j] + dot_product(v, column, rows));
      r[j] -= coefficient * head;
      axpy(-coefficient, v, column, rows);
    }
  }
}

void update_qr(const MatrixView& x, const double* y,
               const ColumnTransform& transform, double* r_factor) {
  // One cache line of padding avoids conflict misses between the columns.
  Matrix tile(x.cols + 1, qr_tile_rows + doubles_per_cache_line);
  for (size_t first = 0; first < x.rows; first += qr_tile_rows) {
    const size_t rows = std::min(qr_tile_rows, x.rows - first);
    load_tile(x.slice(first, rows), y + first, transform, tile);
    update_qr_with_tile(tile, rows, r_factor);
  }
}

void merge_r_factors(const double* other, size_t size, double* r_factor) {
  Matrix tile(size, size);
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; j < size; ++j) {
      tile(j, i) = other[i * size + j];
    }
  }
  update_qr_with_tile(tile, size, r_factor);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(update_qr);
HWY_EXPORT(merge_r_factors);

void update_qr(const MatrixView& x, const double* y,
               const ColumnTransform& transform, double* r_factor) {
  HWY_DYNAMIC_DISPATCH(update_qr)(x, y, transform, r_factor);
}

void merge_r_factors(const double* other, size_t size, double* r_factor) {
  HWY_DYNAMIC_DISPATCH(merge_r_factors)(other, size, r_factor);
}

}  // namespace lanefit::simd
#endif
