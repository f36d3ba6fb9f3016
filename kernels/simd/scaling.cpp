// The two passes of feature scaling: measure each column, then rescale it.
// Lanes run across columns, so each lane handles one column.

#include <algorithm>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/scaling.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Goes down a few rows before moving right, so that the totals are loaded and
// stored once for all of them. Summing in such batches also rounds less.
void add_moments(const MatrixView& x, const double* scale,
                 const double* center, const Moments& totals) {
  constexpr size_t batch = 16;
  const size_t n = x.cols;
  for (size_t first = 0; first < x.rows; first += batch) {
    const size_t count = std::min(batch, x.rows - first);
    const double* rows = x.row(first).data();
    const size_t ahead =
        n < prefetch_distance ? batch * n : 8 * doubles_per_cache_line;
    for_each_vector(n, [&](auto d, size_t j) HWY_ATTR {
      const auto unit = hn::LoadU(d, scale + j);
      const auto origin = hn::LoadU(d, center + j);
      auto min = hn::LoadU(d, totals.min + j);
      auto max = hn::LoadU(d, totals.max + j);
      auto sum = hn::Zero(d), squares = sum;
      for (size_t i = 0; i < count; ++i) {
        prefetch(rows + i * n + j, ahead);
        const auto value = hn::LoadU(d, rows + i * n + j);
        const auto distance = hn::MulSub(value, unit, origin);
        min = hn::Min(min, value);
        max = hn::Max(max, value);
        sum = hn::Add(sum, distance);
        squares = hn::MulAdd(distance, distance, squares);
      }
      hn::StoreU(min, d, totals.min + j);
      hn::StoreU(max, d, totals.max + j);
      hn::StoreU(hn::Add(sum, hn::LoadU(d, totals.sum + j)), d,
                 totals.sum + j);
      hn::StoreU(hn::Add(squares, hn::LoadU(d, totals.squares + j)), d,
                 totals.squares + j);
    });
  }
}

// Rescales `count` rows side by side, `stride` doubles apart. It multiplies
// by 1/spread, since a division takes several times as long.
template <size_t count>
HWY_INLINE void rescale_rows(const double* row, size_t n, size_t stride,
                             size_t ahead, const double* center,
                             const double* factor, double* out) {
  for_each_vector(n, [&](auto d, size_t j) HWY_ATTR {
    const auto origin = hn::LoadU(d, center + j),
               unit = hn::LoadU(d, factor + j);
    for (size_t k = 0; k < count; ++k) {
      prefetch(row + k * stride + j, ahead);
      const auto centered =
          hn::Sub(hn::LoadU(d, row + k * stride + j), origin);
      hn::StoreU(hn::Mul(centered, unit), d, out + k * stride + j);
    }
  });
}

// A row from each quarter at a time, as in across_features-inl.hpp: the four
// share the loads of center and factor, and give memory four streams.
void rescale_columns(const MatrixView& x, const double* center,
                     const double* factor, double* out) {
  const size_t n = x.cols, quarter = x.rows / 4;
  const size_t ahead = get_prefetch_distance(x.rows * n) / 2;
  for (size_t i = 0; i < quarter; ++i) {
    rescale_rows<4>(x.data + i * n, n, quarter * n, ahead, center, factor,
                    out + i * n);
  }
  for (size_t i = 4 * quarter; i < x.rows; ++i) {
    rescale_rows<1>(x.data + i * n, n, 0, ahead, center, factor, out + i * n);
  }
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(add_moments);
HWY_EXPORT(rescale_columns);

void add_moments(const MatrixView& x, const double* scale,
                 const double* center, const Moments& totals) {
  HWY_DYNAMIC_DISPATCH(add_moments)(x, scale, center, totals);
}

void rescale_columns(const MatrixView& x, const double* center,
                     const double* factor, double* out) {
  HWY_DYNAMIC_DISPATCH(rescale_columns)(x, center, factor, out);
}

}  // namespace lanefit::simd
#endif
