// A weight is a sum over the rows, Σcᵢ·yᵢ, where cᵢ is row i's influence on
// it, so its variance is Σcᵢ²·σᵢ². The classical formula takes every σᵢ to be
// s. The robust one takes each to be that row's own leave-one-out error.

#include "lanefit/uncertainty.hpp"

#include <algorithm>
#include <cmath>

#include "lanefit/vectors.hpp"
#include "runtime/memory.hpp"
#include "simd/kernels.hpp"
#include "solve/high_leverage.hpp"
#include "solve/row_space.hpp"

namespace lanefit {
namespace {

// Row k gives the influence on the basis's weight k from a row's orthonormal
// coordinates. The last does so for b = ȳ − w·μ, less the part of ȳ.
Matrix compute_influences(const FitState& fitted, const Matrix& directions) {
  const std::size_t rank = fitted.get_rank();
  Matrix influences(rank + 1, rank, 0.0);
  for (std::size_t k = 0; k < rank; ++k) {
    const std::size_t j = fitted.factor.basis[k];
    std::copy_n(directions.row(j).data(), rank, influences.row(k).data());
    simd::axpy(-fitted.data.center[j], influences.row(k),
               influences.row(rank));
  }
  return influences;
}

// Which of the basis's weights, and then b, are the same in every
// least-squares solution.
std::vector<bool> find_identifiable_weights(const FitState& fitted) {
  const StandardizedData& data = fitted.data;
  const Factorization& factor = fitted.factor;
  std::vector<bool> identifiable(fitted.get_rank() + 1, true);
  identifiable.back() = data.centered;
  for (std::size_t d = 0; d < factor.dependent.size(); ++d) {
    // b is undetermined too if the combination needs a constant to make the
    // column.
    const std::size_t column = factor.dependent[d];
    double constant = data.center[column] / data.rms[column],
           size = 1 + std::abs(constant);
    for (std::size_t k = 0; k < fitted.get_rank(); ++k) {
      const std::size_t j = factor.basis[k];
      const double part =
          factor.coefficients(d, k) * data.center[j] / data.rms[j];
      identifiable[k] = identifiable[k] && factor.coefficients(d, k) == 0;
      constant -= part;
      size += std::abs(part);
    }
    if (std::abs(constant) > 1e-9 * size) identifiable.back() = false;
  }
  return identifiable;
}

// From the variances of the basis's weights and then of b, for the
// standardized data.
StandardErrors unscale_standard_errors(const FitState& fitted,
                                       Values variances,
                                       const std::vector<bool>& defined) {
  const StandardizedData& data = fitted.data;
  StandardErrors errors{.w = std::vector<std::optional<double>>(data.x.cols)};
  for (std::size_t k = 0; k < fitted.get_rank(); ++k) {
    const std::size_t j = fitted.factor.basis[k];
    if (defined[k])
      errors.w[j] = data.unscale_weight(std::sqrt(variances[k]), j);
  }
  if (defined.back())
    errors.b = std::sqrt(variances.back()) / data.scale.back();
  return errors;
}

// A row of leverage 1 has no residual from which to estimate its noise, so
// the weights that it influences have no robust variance. `influence_squares`
// is each one's Σ influence².
void mark_influenced_undefined(const FitState& fitted,
                               const simd::Projection& projection,
                               std::size_t row, Values influence_squares,
                               std::vector<bool>& defined) {
  const std::size_t rank = fitted.get_rank();
  std::vector<double> influence(rank + 1);
  influence.back() = projection.base;
  for (const std::size_t j : fitted.factor.basis) {
    simd::axpy(fitted.data.get_feature(row, j),
               projection.directions.row(j).subspan(rank, rank + 1),
               influence);
  }
  const double tolerance = safety_factor * fitted.estimate_leverage_error();
  for (std::size_t k = 0; k <= rank; ++k) {
    if (influence[k] * influence[k] > tolerance * influence_squares[k])
      defined[k] = false;
  }
}

// As simd::add_robust_variances, for one row.
void add_robust_variances(const FitState& fitted, const HighLeverageRow& row,
                          std::span<double> variances) {
  const std::size_t rank = fitted.get_rank();
  const double loo_error = fitted.errors[row.index] / row.one_minus_leverage;
  for (std::size_t k = 0; k < rank; ++k) {
    variances[k] +=
        std::pow(row.influence.w[fitted.factor.basis[k]] * loo_error, 2);
  }
  variances[rank] += std::pow(row.influence.b * loo_error, 2);
  variances[rank + 1] += loo_error * loo_error;
}

}  // namespace

Uncertainty uncertainty(MatrixView x, Values y,
                        const LeastSquaresOptions& options) {
  FitState fitted("uncertainty", x, y, options.intercept);
  const std::size_t rank = fitted.get_rank();
  Uncertainty result{
      .fit = make_result(fitted.data, fitted.factor, fitted.model),
      .degrees_of_freedom = fitted.get_degrees_of_freedom(),
      .variance_inflation = std::vector<std::optional<double>>(x.cols),
      .leverages = make_zeros(x.rows)};

  // The columns after the orthonormal directions give the influences.
  Matrix directions = fitted.make_orthonormal_directions(2 * rank + 1);
  const simd::Projection projection = fitted.make_projection(directions);
  const Matrix influences = compute_influences(fitted, directions);
  std::vector<double> influence_squares(rank + 1);
  for (std::size_t k = 0; k <= rank; ++k) {
    influence_squares[k] = dot(influences.row(k), influences.row(k)) +
                           (k == rank ? projection.base : 0.0);
    for (std::size_t i = 0; i < rank; ++i) {
      directions(fitted.factor.basis[i], rank + k) =
          dot(influences.row(i), influences.row(k));
    }
  }
  std::vector<double> robust = fitted.sum_blocks(
      rank + 2,
      [&](std::size_t first, MatrixView rows, std::span<double> sums) {
        simd::add_robust_variances(rows, &y[first], &fitted.errors[first],
                                   projection, &result.leverages[first],
                                   sums.data());
      });
  // The kernel left these rows out, and gave them a leverage of 1.
  std::vector<std::size_t> unit_rows = find_indices(result.leverages, 1.0);
  for (const HighLeverageRow& row :
       resolve_high_leverage(fitted, unit_rows)) {
    add_robust_variances(fitted, row, robust);
    result.leverages[row.index] =
        std::min(1 - row.one_minus_leverage, std::nextafter(1.0, 0.0));
    result.leverage_complements[row.index] = row.one_minus_leverage;
    std::erase(unit_rows, row.index);
  }
  const double loo_squares = robust.back();
  robust.pop_back();

  std::vector<bool> defined = find_identifiable_weights(fitted);
  for (std::size_t k = 0; k < rank; ++k) {
    if (defined[k])
      result.variance_inflation[fitted.factor.basis[k]] =
          std::pow(fitted.factor.r.sensitivity()[k], 2);
  }
  const double target_scale = fitted.data.scale.back();
  std::vector<double> classical(rank + 1);
  if (result.degrees_of_freedom == 0) {
    defined.assign(rank + 1, false);
    result.leverages.assign(x.rows, 1.0);
  } else {
    const double s2 = dot(fitted.errors, fitted.errors) /
                      static_cast<double>(result.degrees_of_freedom);
    simd::axpy(s2, influence_squares, classical);
    result.noise = std::sqrt(s2) / target_scale;
  }
  result.classical = unscale_standard_errors(fitted, classical, defined);

  for (const std::size_t i : unit_rows) {
    if (result.degrees_of_freedom == 0) break;
    mark_influenced_undefined(fitted, projection, i, influence_squares,
                              defined);
  }
  for (double& error : fitted.errors) {
    error *= 1 / target_scale;
  }
  result.robust = unscale_standard_errors(fitted, robust, defined);
  if (unit_rows.empty() && result.degrees_of_freedom > 0)
    result.leave_one_out_rmse =
        std::sqrt(loo_squares / static_cast<double>(x.rows)) / target_scale;
  result.errors = std::move(fitted.errors);
  result.compute_leverage = RowSpace(std::move(fitted));
  return result;
}

double Uncertainty::one_minus_leverage(std::size_t i) const {
  const auto found = leverage_complements.find(i);
  return found != leverage_complements.end() ? found->second
                                             : 1 - leverages.at(i);
}

std::optional<double> Uncertainty::loo_residual(std::size_t i) const {
  if (leverages.at(i) == 1) return std::nullopt;
  return -errors[i] / one_minus_leverage(i);
}

std::optional<double> Uncertainty::cooks_distance(std::size_t i) const {
  const double h = leverages.at(i);
  const std::size_t unknowns = errors.size() - degrees_of_freedom;
  if (h == 1 || !noise || *noise == 0 || unknowns == 0) return std::nullopt;
  return std::pow(errors[i] / *noise / one_minus_leverage(i), 2) * h /
         static_cast<double>(unknowns);
}

}  // namespace lanefit
