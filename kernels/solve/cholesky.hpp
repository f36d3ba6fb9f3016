// The fast method for the R factor: Cholesky factorization of the Gram
// matrix.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit {

// Up to this condition number, an R factor from the Gram matrix has ten
// correct digits.
inline constexpr double max_ten_digit_condition = 1e3;

// An upper triangular R whose columns have norm 1, and its inverse.
class RFactor {
 public:
  RFactor() = default;
  RFactor(Matrix padded_r, std::size_t size);

  std::size_t size() const { return size_; }
  double operator()(std::size_t i, std::size_t j) const { return r_(i, j); }
  double get_inverse(std::size_t i, std::size_t j) const {
    return transposed_inverse_(j, i);
  }

  // A bound on the norm of R⁻¹, which estimates the condition number. It is
  // large where some column is nearly a combination of the others.
  double condition() const { return condition_; }
  // The norm of each row of R⁻¹: how far an error can move that weight.
  const std::vector<double>& sensitivity() const { return sensitivity_; }

  void solve_in_place(std::span<double> v) const;             // v ← R⁻¹v
  void solve_transposed_in_place(std::span<double> v) const;  // v ← R⁻ᵀv

 private:
  Matrix r_;
  std::size_t size_ = 0;
  Matrix transposed_inverse_;
  std::vector<double> sensitivity_;
  double condition_ = 1.0;
};

// R with RᵀR = the Gram matrix of the chosen columns, each at unit norm. They
// must ascend, and `gram` is read up to its diagonal. Empty if rounding has
// left that matrix singular.
std::optional<RFactor> compute_normalized_cholesky(
    const Matrix& gram, const std::vector<std::size_t>& columns);

}  // namespace lanefit
