#pragma once

#include <Eigen/Core>
#include <Eigen/Householder>

#include "simd/kernels.hpp"

namespace lanefit {

// The Householder reflection that zeroes column k of a matrix below its
// diagonal. Reflections are orthogonal, so they do not amplify rounding
// error. As in LAPACK, its vector is stored in the entries that it zeroed.
class HouseholderReflector {
 public:
  HouseholderReflector(Eigen::MatrixXd& a, Eigen::Index k)
      : k_(k), tail_size_(a.rows() - k - 1), direction_(&a(k, k) + 1) {
    double diagonal = 0.0;
    a.col(k).tail(tail_size_ + 1).makeHouseholderInPlace(weight_, diagonal);
    a(k, k) = diagonal;
  }

  // Eigen can do this too, but only with the instructions that every CPU has.
  void reflect_column(double* column) const {
    double* tail = column + k_ + 1;
    const double coefficient =
        weight_ * (column[k_] + simd::dot(direction_, tail, tail_size_));
    column[k_] -= coefficient;
    simd::axpy(-coefficient, direction_, tail, tail_size_);
  }

 private:
  Eigen::Index k_;
  Eigen::Index tail_size_;
  const double* direction_;
  double weight_ = 0.0;
};

}  // namespace lanefit
