#include "solve/pivoted_qr.hpp"

#include <algorithm>
#include <limits>

#include "solve/householder.hpp"

namespace lanefit {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// The varying features at unit norm and then the target, in as few rows as
// preserve their inner products.
MatrixXd compress_columns(const StandardizedData& data,
                          const std::vector<std::size_t>& varying) {
  const std::size_t m = data.x.rows, n = data.x.cols;
  const Matrix r_factor = m > n + 1 ? data.compute_r_factor() : Matrix();
  const Index size = std::ssize(varying);
  MatrixXd a(std::min(m, n + 1), size + 1);
  for (Index k = 0; k <= size; ++k) {
    const std::size_t j = k < size ? varying[k] : n;
    for (Index i = 0; i < a.rows(); ++i) {
      a(i, k) = m > n + 1 ? r_factor(i, j) : data.get_value(i, j);
    }
    if (k < size) a.col(k) /= data.get_norm(j);
  }
  return a;
}

// After k Householder reflections, the matrix is
//
//   [ R₁₁  R₁₂ ]   k rows: each column's projection on the basis
//   [  0   A₂₂ ]   the rest: its part orthogonal to the basis
//
// The norm of a column of A₂₂ is its distance from the span of the basis. The
// next pivot is a column where that is large. Where it is no more than
// rounding error, the column is dependent, with the coefficients R₁₁⁻¹R₁₂.
class PivotedQr {
 public:
  PivotedQr(const StandardizedData& data, std::vector<std::size_t> varying)
      : a_(compress_columns(data, varying)),
        columns_(std::move(varying)),
        rounding_(std::ssize(columns_)),
        remaining_(VectorXd::Ones(rounding_.size())),
        summation_error_(estimate_summation_error(data.x.rows)) {
    for (Index k = 0; k < rounding_.size(); ++k) {
      rounding_[k] = data.estimate_rounding(columns_[k]);
    }
    // Centering uses up one of the m dimensions.
    const auto max_rank =
        static_cast<Index>(data.x.rows) - (data.centered ? 1 : 0);
    while (rank_ < std::min(max_rank, remaining_.size())) {
      const Index k = select_pivot();
      if (k < 0) break;
      if (remaining_[k] >
          get_tolerance(k, back_substitute(a_.col(k).head(rank_)))) {
        add_to_basis(k);
      } else {
        remaining_[k] = 0;
      }
    }
  }

  void write_factorization(Factorization& factor) const {
    const Index size = remaining_.size();
    const auto split = columns_.begin() + rank_;
    factor.basis.assign(columns_.begin(), split);
    factor.dependent.assign(split, columns_.end());
    factor.target.assign(a_.col(size).data(), a_.col(size).data() + rank_);
    Matrix r(simd::get_padded_size(rank_), simd::get_padded_size(rank_), 0.0);
    for (Index i = 0; i < rank_; ++i) {
      for (Index j = i; j < rank_; ++j) {
        r(i, j) = a_(i, j);
      }
    }
    factor.r = RFactor(std::move(r), rank_);

    // Eigen stores columns, so it sees our rows as its columns.
    factor.coefficients = Matrix(size - rank_, rank_);
    auto coefficients =
        MatrixXd::Map(factor.coefficients.data(), rank_, size - rank_);
    coefficients = back_substitute(a_.block(0, rank_, rank_, size - rank_));
    // Zero each one that rounding error could explain. An offset permits a
    // large error, but real error also moves the column out of the span. With
    // no such evidence, as in wide data, only a tiny coefficient is zeroed.
    const auto sensitivity =
        VectorXd::Map(factor.r.sensitivity().data(), rank_);
    for (Index k = rank_; k < size; ++k) {
      auto combination = coefficients.col(k - rank_);
      const VectorXd effect =
          combination.cwiseAbs().cwiseQuotient(sensitivity);
      const double distance = a_.col(k).tail(a_.rows() - rank_).norm();
      const double threshold =
          std::min({get_tolerance(k, combination), effect.maxCoeff(),
                    1e3 * distance + 1e-7 * effect.maxCoeff()});
      combination = (effect.array() < threshold).select(0.0, combination);
    }
  }

 private:
  // R₁₁⁻¹·projections, by back-substitution.
  MatrixXd back_substitute(MatrixXd projections) const {
    if (projections.size() == 0) return projections;
    a_.topLeftCorner(rank_, rank_)
        .triangularView<Eigen::Upper>()
        .solveInPlace(projections);
    return projections;
  }

  // The remaining norm that rounding alone could give column k: its own
  // error, that of the columns which would make it, and that of summing m
  // rows.
  double get_tolerance(Index k, const VectorXd& combination) const {
    const double inherited =
        combination.cwiseAbs().dot(rounding_.head(rank_));
    return safety_factor * (rounding_[k] + inherited) + summation_error_;
  }

  // Any column with half the maximum remaining norm is a safe choice. Taking
  // the earliest makes a copy depend on its original, and not the reverse.
  Index select_pivot() const {
    const double max_norm =
        remaining_.tail(remaining_.size() - rank_).maxCoeff();
    Index pivot = -1;
    for (Index k = rank_; k < remaining_.size() && max_norm > 0; ++k) {
      if (remaining_[k] >= max_norm / 2 &&
          (pivot < 0 || columns_[k] < columns_[pivot])) {
        pivot = k;
      }
    }
    return pivot;
  }

  void add_to_basis(Index pivot) {
    a_.col(rank_).swap(a_.col(pivot));
    std::swap(columns_[rank_], columns_[pivot]);
    std::swap(rounding_[rank_], rounding_[pivot]);
    std::swap(remaining_[rank_], remaining_[pivot]);
    const HouseholderReflector reflection(a_, rank_++);
    for (Index k = rank_; k < remaining_.size(); ++k) {
      reflection.reflect_column(a_.col(k).data());
      const double* tail = a_.col(k).data() + rank_;
      const double norm = std::sqrt(simd::dot(tail, tail, a_.rows() - rank_));
      const bool dependent =
          remaining_[k] == 0 ||
          norm <= safety_factor * rounding_[k] + summation_error_;
      remaining_[k] = dependent ? 0.0 : norm;
    }
    reflection.reflect_column(a_.col(remaining_.size()).data());
  }

  MatrixXd a_;
  std::vector<std::size_t>
      columns_;         // the features, in the order of a_'s columns
  VectorXd rounding_;   // of each, relative to its norm
  VectorXd remaining_;  // the norms of A₂₂'s columns; 0 if dependent
  double summation_error_;
  Index rank_ = 0;
};

}  // namespace

double estimate_summation_error(std::size_t rows) {
  const auto m = static_cast<double>(rows);
  constexpr double tile_rows = simd::qr_tile_rows;
  return (std::min(m, tile_rows) + m / tile_rows) *
         std::numeric_limits<double>::epsilon();
}

void factorize_pivoted_qr(const StandardizedData& data,
                          std::vector<std::size_t> varying,
                          Factorization& factor) {
  PivotedQr(data, std::move(varying)).write_factorization(factor);
}

}  // namespace lanefit
