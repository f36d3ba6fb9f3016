#include "solve/least_norm.hpp"

#include <memory>

#include "solve/householder.hpp"

namespace lanefit {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Weight can move from the basis to the columns made of it without changing
// the fit, so long as [I coefficients]·w keeps its value. The minimum-norm
// solution w, in the original units, comes from a QR of that matrix's
// transpose, which has a row for each feature and a column for each
// constraint.
class ConstraintQr {
 public:
  ConstraintQr(const StandardizedData& data, const Factorization& factor)
      : data_(data), features_(factor.basis), constraints_(factor.basis) {
    features_.insert(features_.end(), factor.dependent.begin(),
                     factor.dependent.end());
    const Index rank = std::ssize(factor.basis), size = std::ssize(features_);
    VectorXd original_norms(size);
    for (Index k = 0; k < size; ++k) {
      original_norms[k] =
          data.get_norm(features_[k]) / data.scale[features_[k]];
    }
    a_.resize(size, rank);
    a_ << MatrixXd::Identity(rank, rank),
        MatrixXd::Map(factor.coefficients.data(), rank, size - rank)
            .transpose();
    a_.array().colwise() *= original_norms.array();
    divisors_ = a_.cwiseAbs().colwise().maxCoeff();
    a_.array().rowwise() /= divisors_.transpose().array();

    // The rows may differ hugely in size. Pivoting on the largest entry keeps
    // its rounding error out of the small rows.
    for (Index k = 0; k < rank; ++k) {
      Index row = 0;
      a_.col(k).tail(size - k).cwiseAbs().maxCoeff(&row);
      a_.row(k).swap(a_.row(k + row));
      std::swap(features_[k], features_[k + row]);
      reflections_.emplace_back(a_, k);
      for (Index j = k + 1; j < rank; ++j) {
        reflections_.back().reflect_column(a_.col(j).data());
      }
    }
  }

  void minimize_norm(std::vector<double>& w) const {
    const Index rank = a_.cols();
    VectorXd solution = VectorXd::Zero(a_.rows());
    for (Index k = 0; k < rank; ++k) {
      const std::size_t j = constraints_[k];
      solution[k] = w[j] * data_.get_norm(j) / divisors_[k];
    }
    a_.topRows(rank).transpose().triangularView<Eigen::Lower>().solveInPlace(
        solution.head(rank));
    for (Index k = rank - 1; k >= 0; --k) {
      reflections_[k].reflect_column(solution.data());
    }
    if (!solution.allFinite()) return;  // units too far apart to compare
    for (Index k = 0; k < a_.rows(); ++k) {
      w[features_[k]] = solution[k] / data_.scale[features_[k]];
    }
  }

 private:
  const StandardizedData& data_;
  std::vector<std::size_t> features_;     // of the rows of a_
  std::vector<std::size_t> constraints_;  // each column's basis feature
  MatrixXd a_;
  VectorXd divisors_;  // that brought each column to unit size
  std::vector<HouseholderReflector> reflections_;
};

}  // namespace

LeastNormMap make_least_norm_map(const StandardizedData& data,
                                 const Factorization& factor) {
  if (factor.dependent.empty()) return {};
  return [qr = std::make_shared<const ConstraintQr>(data, factor)](
             std::vector<double>& w) { qr->minimize_norm(w); };
}

}  // namespace lanefit
