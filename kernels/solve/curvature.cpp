#include "lanefit/curvature.hpp"

#include <cmath>

#include "runtime/checks.hpp"
#include "solve/eigenpairs.hpp"
#include "solve/factor.hpp"

namespace lanefit {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

// A small T whose TᵀT is the Hessian of J, b last:
//
//   T = [ μ     1 ]     the features' means
//       [ R/√m  0 ]     the centered features' R factor, in their own units
MatrixXd compute_hessian_root(const StandardizedData& data,
                              const Factorization& factor) {
  const auto n = static_cast<Index>(data.x.cols);
  const Index rank = std::ssize(factor.basis);
  MatrixXd root = MatrixXd::Zero(rank + 1, n + 1);
  root.bottomLeftCorner(rank, n) =
      MatrixXd::Map(expand_r_factor(factor).data(), n, rank).transpose();
  for (Index j = 0; j < n; ++j) {
    root.col(j) *= data.get_deviation(j);
    root(0, j) = data.get_mean(j);
  }
  root(0, n) = 1;
  return root;
}

}  // namespace

Curvature curvature(MatrixView x, Values y) {
  const StandardizedData data("curvature", x, y);
  const Factorization factor =
      factorize_features(data, max_ten_digit_condition);
  const MatrixXd root = compute_hessian_root(data, factor);
  if (!std::isfinite(root.squaredNorm())) {
    throw_invalid_argument(
        "curvature",
        "the squares of x are too large for a double; scale the features "
        "first");
  }
  const Eigenpairs pairs = compute_eigenpairs(root);

  // Eigen stores columns, so its columns are our rows.
  Curvature result{.eigenvalues = {pairs.values.begin(), pairs.values.end()},
                   .directions = Matrix(MatrixView{pairs.vectors.data(),
                                                   x.cols + 1, x.cols + 1})};
  result.largest_stable_rate = 2 / result.eigenvalues.back();
  result.condition_number =
      result.eigenvalues.back() / result.eigenvalues.front();
  result.minimum_cost =
      cost(x, y, unscale_model(data, compute_best_model(data, factor)));
  return result;
}

}  // namespace lanefit
