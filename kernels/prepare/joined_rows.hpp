// Column-by-column work on a narrow matrix.
//
// A row of three features would leave most of a vector empty. But rows are
// contiguous, so eight of them can be treated as one row of 24 columns, in
// which the three features repeat.
#pragma once

#include <cstddef>
#include <numeric>

#include "lanefit/matrix.hpp"

namespace lanefit {

// How many rows to treat as one, so that it ends on a whole vector. Too few
// rows would not amortize the setup.
inline std::size_t count_rows_to_join(MatrixView x) {
  if (x.cols >= 128 || x.rows < 32) return 1;
  std::size_t join = 8 / std::gcd(x.cols, std::size_t{8});
  while (join * x.cols < 32 && x.rows >= 128 * join) {
    join *= 2;
  }
  return join;
}

// Calls work(rows, offset) on the joined rows, then on the remainder.
// `offset` counts doubles from the start of x.
template <class Work>
void for_each_joined_view(MatrixView x, std::size_t join, const Work& work) {
  const std::size_t long_rows = x.rows / join, covered = long_rows * join;
  work(MatrixView{x.data, long_rows, x.cols * join}, 0);
  if (covered < x.rows) {
    work(x.slice(covered, x.rows - covered), covered * x.cols);
  }
}

// Fills `values` with copies of its first n.
inline void repeat_prefix(std::size_t n, std::span<double> values) {
  for (std::size_t j = n; j < values.size(); ++j) {
    values[j] = values[j - n];
  }
}

}  // namespace lanefit
