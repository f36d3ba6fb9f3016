#include "solve/cholesky.hpp"

#include <algorithm>
#include <cmath>

#include "simd/algebra.hpp"
#include "simd/kernels.hpp"

namespace lanefit {

RFactor::RFactor(Matrix padded_r, std::size_t size)
    : r_(std::move(padded_r)),
      size_(size),
      transposed_inverse_(simd::compute_transposed_inverse(r_, size)),
      sensitivity_(size) {
  // A norm is at most the geometric mean of the largest sum of a column's
  // magnitudes and the largest sum of a row's.
  std::vector<double> row_sums(size);
  double largest_column = 0.0, sum_of_squares = 0.0;
  for (std::size_t j = 0; j < size; ++j) {
    double column_sum = 0.0;
    for (std::size_t i = 0; i <= j; ++i) {
      column_sum += std::abs(get_inverse(i, j));
      row_sums[i] += std::abs(get_inverse(i, j));
      sensitivity_[i] += get_inverse(i, j) * get_inverse(i, j);
    }
    largest_column = std::max(largest_column, column_sum);
  }
  double largest_row = 0.0;
  for (std::size_t i = 0; i < size; ++i) {
    largest_row = std::max(largest_row, row_sums[i]);
    sum_of_squares += sensitivity_[i];
    sensitivity_[i] = std::sqrt(sensitivity_[i]);
  }
  // It is also at most the Frobenius norm, which also propagates a NaN.
  condition_ =
      std::sqrt(std::min(sum_of_squares, largest_column * largest_row));
}

void RFactor::solve_in_place(std::span<double> v) const {
  for (std::size_t i = size_; i-- > 0;) {
    const double solved_part =
        simd::dot(r_.row(i).data() + i + 1, v.data() + i + 1, size_ - i - 1);
    v[i] = (v[i] - solved_part) / r_(i, i);
  }
}

void RFactor::solve_transposed_in_place(std::span<double> v) const {
  for (std::size_t i = 0; i < size_; ++i) {
    v[i] /= r_(i, i);
    simd::axpy(-v[i], r_.row(i).data() + i + 1, v.data() + i + 1,
               size_ - i - 1);
  }
}

std::optional<RFactor> compute_normalized_cholesky(
    const Matrix& gram, const std::vector<std::size_t>& columns) {
  const std::size_t size = columns.size();
  std::vector<double> inverse_norms(size);
  for (std::size_t a = 0; a < size; ++a) {
    inverse_norms[a] = 1 / std::sqrt(gram(columns[a], columns[a]));
  }
  Matrix r(simd::get_padded_size(size), simd::get_padded_size(size), 0.0);
  for (std::size_t b = 0; b < size; ++b) {
    for (std::size_t a = 0; a <= b; ++a) {
      r(a, b) =
          gram(columns[b], columns[a]) * inverse_norms[a] * inverse_norms[b];
    }
  }
  if (!simd::factorize_cholesky(r, size)) return std::nullopt;
  return RFactor(std::move(r), size);
}

}  // namespace lanefit
