// A few rows of [X y], transposed so that each column is contiguous and lanes
// can run across examples whatever the number of features.

#if defined(LANEFIT_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_TILE_INL
#undef LANEFIT_TILE_INL
#else
#define LANEFIT_TILE_INL
#endif

#include <algorithm>

#include "simd/algebra.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Row j of `tile` receives column j of Z, for the given rows of the data.
HWY_INLINE void load_tile(MatrixView x, const double* y,
                          const ColumnTransform& transform, Matrix& tile) {
  const size_t n = x.cols, ahead = x.rows * n;
  const double* next = x.data;
  for (size_t j = 0; j < n; ++j) {
    // Each column prefetches its part of the next tile.
    for (; next < x.data + (j + 1) * x.rows; next += doubles_per_cache_line) {
      prefetch(next, ahead);
    }
    double* HWY_RESTRICT column = tile.row(j).data();
#pragma GCC unroll 8  // the loop itself would cost more than the copy
    for (size_t i = 0; i < x.rows; ++i) {
      column[i] = x.data[i * n + j];
    }
  }
  std::copy_n(y, x.rows, tile.row(n).data());
  for (size_t j = 0; j <= n; ++j) {
    double* column = tile.row(j).data();
    for_each_vector(x.rows, [&](auto d, size_t i) HWY_ATTR {
      const auto z =
          hn::MulSub(hn::LoadU(d, column + i), hn::Set(d, transform.scale[j]),
                     hn::Set(d, transform.center[j]));
      hn::StoreU(hn::Sub(z, hn::Set(d, transform.remainder[j])), d,
                 column + i);
    });
  }
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
