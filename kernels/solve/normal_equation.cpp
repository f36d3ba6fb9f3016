// The textbook formula, for lesson 09. least_squares is the one to use.

#include <Eigen/LU>

#include "lanefit/least_squares.hpp"
#include "runtime/checks.hpp"

namespace lanefit {

std::optional<Model> normal_equation(MatrixView x, Values y) {
  require_shape("normal_equation", x, "y", y.size(), x.rows);
  require_finite("normal_equation", "x", x);
  require_finite("normal_equation", "y", view_as_column(y));
  if (x.rows <= x.cols) return std::nullopt;  // fewer examples than unknowns

  const auto m = static_cast<Eigen::Index>(x.rows);
  const auto n = static_cast<Eigen::Index>(x.cols);
  // Eigen stores columns, so it sees our rows as the columns of Xᵀ.
  const auto features = Eigen::MatrixXd::Map(x.data, n, m).transpose();
  const auto target = Eigen::VectorXd::Map(y.data(), m);

  // [normal-equation]
  Eigen::MatrixXd X(m, n + 1);
  X << features, Eigen::VectorXd::Ones(m);  // b is the weight of the ones

  const Eigen::MatrixXd gram = X.transpose() * X;
  const Eigen::MatrixXd inverse = gram.inverse();
  const Eigen::VectorXd weights = inverse * (X.transpose() * target);
  // [/normal-equation]

  // Rounding hides an exact zero pivot, so judge the inverse by its size,
  // with each column's units divided out.
  const double magnification =
      gram.diagonal().cwiseProduct(inverse.diagonal()).cwiseAbs().sum();
  if (!(magnification < 1e14)) return std::nullopt;
  return Model{.w = {weights.data(), weights.data() + n}, .b = weights[n]};
}

}  // namespace lanefit
