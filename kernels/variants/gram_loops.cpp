// The Gram matrix by the same three loops, in two orders. This file is
// compiled without auto-vectorization, so that only the order differs.

#include "variants/gram.hpp"

namespace lanefit::variants {

Matrix compute_gram_three_loops(MatrixView x) {
  Matrix g(x.cols, x.cols);
  // [variant-three-loops]
  for (std::size_t j = 0; j < x.cols; ++j) {
    for (std::size_t k = 0; k < x.cols; ++k) {
      double sum = 0.0;
      for (std::size_t i = 0; i < x.rows; ++i) {  // down two columns
        sum += x(i, j) * x(i, k);
      }
      g(j, k) = sum;
    }
  }
  // [/variant-three-loops]
  return g;
}

Matrix compute_gram_row_by_row(MatrixView x) {
  Matrix g(x.cols, x.cols, 0.0);
  // [variant-row-by-row]
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < x.cols; ++j) {
      const double a = x(i, j);
      for (std::size_t k = 0; k < x.cols; ++k) {  // along two rows
        g(j, k) += a * x(i, k);
      }
    }
  }
  // [/variant-row-by-row]
  return g;
}

}  // namespace lanefit::variants
