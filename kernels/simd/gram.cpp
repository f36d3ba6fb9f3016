// The Gram matrix ZᵀZ: the dot product of every column with every other.
//
// Z is the features, the target and a column of ones. The products with the
// ones are the columns' sums, so the same pass gives their means. ZᵀZ is
// symmetric, and only its lower triangle is found:
//
//         x0 x1 x2  y
//   x0     ·
//   x1     ·  ·
//   x2     ·  ·  ·
//   y      ·  ·  ·  ·
//   1      ·  ·  ·  ·     the sums

#include <algorithm>

#include "simd/algebra.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/gram.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/across_examples-inl.hpp"
#include "simd/panel-inl.hpp"
#include "simd/register_tile-inl.hpp"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Column j of Z, from a vector of its original values.
HWY_INLINE Vector transform_column(Vector values,
                                   const ColumnTransform& transform,
                                   size_t j) {
  const Doubles d;
  return hn::MulSub(values, hn::Set(d, transform.scale[j]),
                    hn::Set(d, transform.center[j]));
}

// Up to four features: each lane takes a row, and the whole triangle stays in
// registers. sjk sums xj·xk. Takes whole vectors of rows only.
template <size_t N>
void add_gram_across_examples(MatrixView x, const double* y,
                              const ColumnTransform& transform,
                              Matrix& gram) {
  const Doubles d;
  const Vector o = hn::Zero(d);
  Vector s00 = o;
  Vector s10 = o, s11 = o;
  Vector s20 = o, s21 = o, s22 = o;
  Vector s30 = o, s31 = o, s32 = o, s33 = o;
  Vector sy0 = o, sy1 = o, sy2 = o, sy3 = o, syy = o;
  Vector s0 = o, s1 = o, s2 = o, s3 = o, sy = o;
  for (size_t i = 0; i < x.rows; i += hn::Lanes(d)) {
    Vector x0, x1, x2, x3;
    load_columns<N>(x, i, prefetch_distance, x0, x1, x2, x3);
    x0 = transform_column(x0, transform, 0);
    if constexpr (N > 1) x1 = transform_column(x1, transform, 1);
    if constexpr (N > 2) x2 = transform_column(x2, transform, 2);
    if constexpr (N > 3) x3 = transform_column(x3, transform, 3);
    const Vector t = transform_column(load_and_prefetch(y + i), transform, N);

    s00 = hn::MulAdd(x0, x0, s00);
    s10 = hn::MulAdd(x1, x0, s10), s11 = hn::MulAdd(x1, x1, s11);
    s20 = hn::MulAdd(x2, x0, s20), s21 = hn::MulAdd(x2, x1, s21);
    s22 = hn::MulAdd(x2, x2, s22);
    s30 = hn::MulAdd(x3, x0, s30), s31 = hn::MulAdd(x3, x1, s31);
    s32 = hn::MulAdd(x3, x2, s32), s33 = hn::MulAdd(x3, x3, s33);
    sy0 = hn::MulAdd(t, x0, sy0), sy1 = hn::MulAdd(t, x1, sy1);
    sy2 = hn::MulAdd(t, x2, sy2), sy3 = hn::MulAdd(t, x3, sy3);
    syy = hn::MulAdd(t, t, syy);
    s0 = hn::Add(s0, x0), s1 = hn::Add(s1, x1);
    s2 = hn::Add(s2, x2), s3 = hn::Add(s3, x3), sy = hn::Add(sy, t);
  }
  // The compiler drops the sums that are not used here.
  add_lane_sums<1>(s00, o, o, o, &gram(0, 0));
  if constexpr (N > 1) add_lane_sums<2>(s10, s11, o, o, &gram(1, 0));
  if constexpr (N > 2) add_lane_sums<3>(s20, s21, s22, o, &gram(2, 0));
  if constexpr (N > 3) add_lane_sums<4>(s30, s31, s32, s33, &gram(3, 0));
  add_lane_sums<N>(sy0, sy1, sy2, sy3, &gram(N, 0));
  add_lane_sums<N>(s0, s1, s2, s3, &gram(N + 1, 0));
  gram(N, N) += reduce_sum(d, syy);
  gram(N + 1, N) += reduce_sum(d, sy);
}

// Returns the number of rows processed.
size_t add_narrow_gram(MatrixView x, const double* y,
                       const ColumnTransform& transform, Matrix& gram) {
  const size_t lanes = hn::Lanes(Doubles()),
               vectorized_rows = x.rows / lanes * lanes;
  for (size_t i = 0; i < vectorized_rows; i += gram_panel_rows * lanes) {
    const MatrixView run =
        x.slice(i, std::min(gram_panel_rows * lanes, vectorized_rows - i));
    if (x.cols == 1) add_gram_across_examples<1>(run, y + i, transform, gram);
    if (x.cols == 2) add_gram_across_examples<2>(run, y + i, transform, gram);
    if (x.cols == 3) add_gram_across_examples<3>(run, y + i, transform, gram);
    if (x.cols == 4) add_gram_across_examples<4>(run, y + i, transform, gram);
  }
  return vectorized_rows;
}

// gram += panelᵀ·panel, in gram's first `rows` rows and `cols` columns. The
// tiles that cross the diagonal leave unused sums above it. Meanwhile it
// prefetches `upcoming`, at a rate that ends with the last tile.
HWY_INLINE void add_lower_triangle(MatrixView panel, size_t rows, size_t cols,
                                   Matrix& gram, Values upcoming) {
  const size_t tiles = std::max<size_t>(
      rows * (cols + get_tile_width()) / 2 / (tile_height * get_tile_width()),
      1);
  Prefetcher prefetcher{.from = upcoming.data(),
                        .step = (upcoming.size() + tiles * panel.rows - 1) /
                                (tiles * panel.rows)};
  const Product product{.a = panel, .b = panel, .c = gram};
  // [gram-tiles]
  // Go down each column of tiles, so that its part of the panel stays in L1.
  for (size_t k = 0; k < cols; k += get_tile_width()) {
    for (size_t j = k / tile_height * tile_height; j < rows;
         j += tile_height) {
      add_tile_up_to(product, j, k, std::min(j + tile_height, cols),
                     prefetcher);
    }
  }
  // [/gram-tiles]
}

// Puts the target in column n of the panel. Its own two sums are found here,
// which saves the tiles a column, and often a whole vector.
HWY_INLINE void add_targets(const double* y, size_t rows,
                            const ColumnTransform& transform, size_t n,
                            Matrix& panel, double* sums) {
  double t[gram_panel_rows], ones[gram_panel_rows];
  for_each_vector(rows, [&](auto d, size_t i) HWY_ATTR {
    prefetch(y + i, 2 * gram_panel_rows);
    hn::StoreU(hn::MulSub(hn::LoadU(d, y + i), hn::Set(d, transform.scale[n]),
                          hn::Set(d, transform.center[n])),
               d, t + i);
    hn::StoreU(hn::Set(d, 1.0), d, ones + i);
  });
  sums[0] += dot_product(t, t, rows);
  sums[1] += dot_product(t, ones, rows);
  for (size_t i = 0; i < rows; ++i) {
    panel(i, n) = t[i];
  }
}

// Any number of features: a panel at a time, by register tiles.
void add_gram_by_tiles(MatrixView x, const double* y,
                       const ColumnTransform& transform, Matrix& gram) {
  const size_t n = x.cols;
  Matrix panel(std::min(gram_panel_rows, x.rows), get_padded_size(n + 2),
               0.0);
  for (size_t i = 0; i < panel.rows(); ++i) {
    panel(i, n + 1) = 1.0;
  }
  double target_sums[] = {gram(n, n), gram(n + 1, n)};
  for (size_t first = 0; first < x.rows; first += gram_panel_rows) {
    const size_t rows = std::min(gram_panel_rows, x.rows - first);
    const MatrixView next = x.slice(
        first + rows, std::min(gram_panel_rows, x.rows - first - rows));
    fill_panel(x.slice(first, rows), transform, panel);
    add_targets(y + first, rows, transform, n, panel, target_sums);
    add_lower_triangle(panel.view().slice(0, rows), n + 2, n, gram,
                       next.values());
  }
  gram(n, n) = target_sums[0];
  gram(n + 1, n) = target_sums[1];
}

void add_gram(const MatrixView& x, const double* y,
              const ColumnTransform& transform, Matrix& gram) {
  const size_t processed_rows =
      x.cols <= 4 ? add_narrow_gram(x, y, transform, gram) : 0;
  if (processed_rows < x.rows)
    add_gram_by_tiles(x.slice(processed_rows, x.rows - processed_rows),
                      y + processed_rows, transform, gram);
}

void add_panel_gram(const MatrixView& panel, size_t size, Matrix& gram) {
  add_lower_triangle(panel, size, size, gram, panel.values().first(0));
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(add_gram);
HWY_EXPORT(add_panel_gram);

void add_gram(const MatrixView& x, const double* y,
              const ColumnTransform& transform, Matrix& gram) {
  HWY_DYNAMIC_DISPATCH(add_gram)(x, y, transform, gram);
}

void add_panel_gram(const MatrixView& panel, size_t size, Matrix& gram) {
  HWY_DYNAMIC_DISPATCH(add_panel_gram)(panel, size, gram);
}

}  // namespace lanefit::simd
#endif
