// The Gram matrix by register tiles, and two variants that change only which
// tiles are visited, and when.
//
// A tile is four rows of G, two vectors wide. Its sums stay in registers
// while we go down X. Each row of X gives it:
//
//                          x(i, k…), two vectors
//                          low       high
//                        ┌─────────┬─────────┐
//   x(i, j…), four     0 │ low0    │ high0   │     6 loads feed
//   values, each       1 │ low1    │ high1   │     8 multiply-adds
//   broadcast to       2 │ low2    │ high2   │
//   all lanes          3 │ low3    │ high3   │
//                        └─────────┴─────────┘

#include <algorithm>

#include "variants/gram.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/gram_tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

// Adds one row of a tile's sums to memory.
HWY_INLINE void add_to_memory(double* to, Vector low, Vector high) {
  const Doubles d;
  hn::StoreU(hn::Add(low, hn::LoadU(d, to)), d, to);
  to += hn::Lanes(d);
  hn::StoreU(hn::Add(high, hn::LoadU(d, to)), d, to);
}

// A tile that would cross the edge of G is computed by scalar loops.
void add_edge(MatrixView x, size_t top, size_t left, Matrix& g) {
  const size_t bottom = std::min(top + 4, x.cols);
  const size_t right = std::min(left + 2 * hn::Lanes(Doubles()), x.cols);
  for (size_t i = 0; i < x.rows; ++i) {
    for (size_t j = top; j < bottom; ++j) {
      for (size_t k = left; k < right; ++k) {
        g(j, k) += x(i, j) * x(i, k);
      }
    }
  }
}

// Adds every row of x to the tile whose corner is G(j, k).
HWY_INLINE void add_tile(MatrixView x, size_t j, size_t k, Matrix& g) {
  const Doubles d;
  const size_t lanes = hn::Lanes(d);
  if (j + 4 > x.cols || k + 2 * lanes > x.cols) return add_edge(x, j, k, g);
  // [variant-tile]
  Vector low0 = hn::Zero(d), low1 = low0, low2 = low0, low3 = low0;
  Vector high0 = low0, high1 = low0, high2 = low0, high3 = low0;
  for (size_t i = 0; i < x.rows; ++i) {
    const double* row = x.row(i).data();
    const Vector low = hn::LoadU(d, row + k);
    const Vector high = hn::LoadU(d, row + k + lanes);
    const Vector a0 = hn::Set(d, row[j]), a1 = hn::Set(d, row[j + 1]);
    const Vector a2 = hn::Set(d, row[j + 2]), a3 = hn::Set(d, row[j + 3]);
    low0 = hn::MulAdd(a0, low, low0), high0 = hn::MulAdd(a0, high, high0);
    low1 = hn::MulAdd(a1, low, low1), high1 = hn::MulAdd(a1, high, high1);
    low2 = hn::MulAdd(a2, low, low2), high2 = hn::MulAdd(a2, high, high2);
    low3 = hn::MulAdd(a3, low, low3), high3 = hn::MulAdd(a3, high, high3);
  }
  add_to_memory(&g(j, k), low0, high0);  // the only stores
  add_to_memory(&g(j + 1, k), low1, high1);
  add_to_memory(&g(j + 2, k), low2, high2);
  add_to_memory(&g(j + 3, k), low3, high3);
  // [/variant-tile]
}

void add_all_tiles(MatrixView x, Matrix& g) {
  const size_t width = 2 * hn::Lanes(Doubles());
  for (size_t k = 0; k < x.cols; k += width) {
    for (size_t j = 0; j < x.cols; j += 4) {
      add_tile(x, j, k, g);
    }
  }
}

void add_lower_tiles(MatrixView x, Matrix& g) {
  const size_t width = 2 * hn::Lanes(Doubles());
  // [variant-symmetry]
  for (size_t k = 0; k < x.cols; k += width) {
    for (size_t j = k / 4 * 4; j < x.cols; j += 4) {  // from the diagonal
      add_tile(x, j, k, g);
    }
  }
  // [/variant-symmetry]
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(add_all_tiles);
HWY_EXPORT(add_lower_tiles);

static Matrix accumulate_blocks(MatrixView x,
                                void (*add_tiles)(MatrixView, Matrix&)) {
  Matrix g(x.cols, x.cols, 0.0);
  // [variant-gram-blocks]
  for (size_t first = 0; first < x.rows; first += gram_block_rows) {
    const size_t rows = std::min(gram_block_rows, x.rows - first);
    add_tiles(x.slice(first, rows), g);
  }
  // [/variant-gram-blocks]
  return g;
}

Matrix compute_gram_tiles(MatrixView x) {
  Matrix g(x.cols, x.cols, 0.0);
  HWY_DYNAMIC_DISPATCH(add_all_tiles)(x, g);
  return g;
}

Matrix compute_gram_blocks(MatrixView x) {
  return accumulate_blocks(x, HWY_DYNAMIC_DISPATCH(add_all_tiles));
}

Matrix compute_gram_symmetry(MatrixView x) {
  return accumulate_blocks(x, HWY_DYNAMIC_DISPATCH(add_lower_tiles));
}

}  // namespace lanefit::variants
#endif
