// Along the Hessian's eigenvectors, ridge is simple: where the eigenvalue is
// c, it keeps the fraction c/(c + λ/m) of the least-squares fit. So one
// eigendecomposition serves every penalty.

#include "lanefit/ridge.hpp"

#include <cmath>

#include "lanefit/vectors.hpp"
#include "runtime/checks.hpp"
#include "runtime/memory.hpp"
#include "solve/eigenpairs.hpp"
#include "solve/high_leverage.hpp"

namespace lanefit {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// The Hessian of the z-scored features, with one eigenvector for each unit of
// rank.
struct PrincipalAxes {
  explicit PrincipalAxes(const FitState& fitted);

  VectorXd eigenvalues;
  VectorXd target;    // the target's coordinate along each
  MatrixXd features;  // column k has every feature's coordinate along axis k
  Matrix directions;  // column k gives a row's coordinate along it
};

PrincipalAxes::PrincipalAxes(const FitState& fitted)
    : directions(fitted.make_orthonormal_directions(fitted.get_rank())) {
  const auto rank = static_cast<Index>(fitted.get_rank()),
             n = static_cast<Index>(fitted.data.x.cols);
  // Eigen stores columns, so it sees our matrices transposed.
  features = MatrixXd::Map(expand_r_factor(fitted.factor).data(), n, rank);
  if (rank == 0) return;
  const Eigenpairs pairs = compute_eigenpairs(features);
  eigenvalues = pairs.values;
  target = pairs.vectors.transpose() *
           VectorXd::Map(fitted.factor.target.data(), rank);
  features *= pairs.vectors;
  auto rotated = MatrixXd::Map(directions.data(),
                               static_cast<Index>(directions.cols()), n)
                     .topRows(rank);
  rotated = pairs.vectors.transpose() * rotated;
}

// `penalty` is λ/m.
Model compute_ridge_model(double penalty, const PrincipalAxes& axes,
                          const StandardizedData& data) {
  const VectorXd u =
      axes.features *
      (axes.target.array() / (axes.eigenvalues.array() + penalty)).matrix();
  std::vector<double> w(data.x.cols);
  for (std::size_t j = 0; j < w.size(); ++j) {
    if (!data.is_constant(j))
      w[j] = u[static_cast<Index>(j)] / data.get_norm(j);
  }
  return data.fit_intercept(std::move(w));
}

std::vector<Ridge> run_ridge_trials(const char* caller, MatrixView x,
                                    Values y, Values lambdas) {
  for (const double lambda : lambdas) {
    require_not_negative(caller, "lambda", lambda);
  }
  FitState fitted(caller, x, y, /*intercept=*/true);
  const PrincipalAxes axes(fitted);
  const auto m = static_cast<double>(x.rows);

  Matrix shrinkage(fitted.get_rank(), simd::get_padded_size(lambdas.size()),
                   0.0),
      target_shrinkage = shrinkage;
  std::vector<double> squares(lambdas.size(),
                              dot(fitted.errors, fitted.errors));
  for (Index k = 0; k < axes.eigenvalues.size(); ++k) {
    for (std::size_t l = 0; l < lambdas.size(); ++l) {
      shrinkage(k, l) =
          lambdas[l] / m / (axes.eigenvalues[k] + lambdas[l] / m);
      target_shrinkage(k, l) = shrinkage(k, l) * axes.target[k];
      squares[l] += target_shrinkage(k, l) * target_shrinkage(k, l);
    }
  }
  const simd::Projection projection = fitted.make_projection(axes.directions);
  std::vector<double> one_minus_h = make_zeros(x.rows);
  const auto sum_loo_squares = [&] {
    return fitted.sum_blocks(
        lambdas.size(),
        [&](std::size_t first, MatrixView rows, std::span<double> sums) {
          simd::add_ridge_errors(rows, &y[first], &fitted.errors[first],
                                 projection, shrinkage, target_shrinkage,
                                 &one_minus_h[first], sums);
        });
  };
  std::vector<double> loo_squares = sum_loo_squares();
  const std::vector<HighLeverageRow> high_rows =
      resolve_high_leverage(fitted, find_indices(one_minus_h, 0.0));
  for (const HighLeverageRow& row : high_rows) {
    one_minus_h[row.index] = row.one_minus_leverage;
  }
  if (!high_rows.empty()) loo_squares = sum_loo_squares();

  const double target_scale = fitted.data.scale.back();
  std::vector<Ridge> trials(lambdas.size());
  for (std::size_t l = 0; l < lambdas.size(); ++l) {
    // With no penalty and no dependent features, the refined least-squares
    // model is the answer.
    const bool is_ols = lambdas[l] == 0 && fitted.factor.dependent.empty();
    trials[l] = {
        .lambda = lambdas[l],
        .model = unscale_model(
            fitted.data,
            is_ols ? fitted.model
                   : compute_ridge_model(lambdas[l] / m, axes, fitted.data)),
        .rmse = std::sqrt(squares[l] / m) / target_scale};
    // A leverage of 1 made its row's leave-one-out error 0/0.
    if (std::isfinite(loo_squares[l]))
      trials[l].leave_one_out_rmse =
          std::sqrt(loo_squares[l] / m) / target_scale;
  }
  return trials;
}

}  // namespace

Ridge ridge(MatrixView x, Values y, double lambda) {
  return run_ridge_trials("ridge", x, y, Values(&lambda, 1)).front();
}

RidgeSearch search_ridge(MatrixView x, Values y,
                         std::vector<double> lambdas) {
  if (lambdas.empty()) {
    lambdas.push_back(0.0);
    for (int k = -16;
         std::pow(10.0, k / 4.0) <= 1000 * static_cast<double>(x.rows); ++k) {
      lambdas.push_back(std::pow(10.0, k / 4.0));
    }
  }
  RidgeSearch search{.trials =
                         run_ridge_trials("search_ridge", x, y, lambdas)};
  for (const Ridge& trial : search.trials) {
    if (trial.leave_one_out_rmse &&
        (!search.best ||
         trial.leave_one_out_rmse < search.best->leave_one_out_rmse)) {
      search.best = trial;
    }
  }
  return search;
}

}  // namespace lanefit
