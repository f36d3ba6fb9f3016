#include "solve/fit_state.hpp"

#include <algorithm>
#include <numeric>

#include "solve/pivoted_qr.hpp"
#include "solve/refine.hpp"

namespace lanefit {

FitState::FitState(const char* caller, MatrixView x, Values y, bool intercept)
    : data(caller, x, y, intercept),
      factor(factorize_features(data, max_ten_digit_condition)),
      model(compute_best_model(data, factor)),
      errors(compute_exact_residuals(data, model)) {
  // Far from zero, rounding the model to doubles shifts every error alike.
  const double shift = intercept ? std::reduce(errors.begin(), errors.end()) /
                                       static_cast<double>(x.rows)
                                 : 0.0;
  for (double& error : errors) {
    error = shift - error;
  }
}

Matrix FitState::make_orthonormal_directions(std::size_t count) const {
  Matrix directions(data.x.cols, simd::get_padded_size(count), 0.0);
  for (std::size_t i = 0; i < get_rank(); ++i) {
    const std::size_t j = factor.basis[i];
    const double norm = data.get_norm(j);
    for (std::size_t k = i; k < get_rank(); ++k) {
      directions(j, k) = factor.r.get_inverse(i, k) / norm;
    }
  }
  return directions;
}

double FitState::estimate_leverage_error() const {
  const double condition = factor.r.condition();
  return factor.by_cholesky
             ? data.gram_error * condition * condition
             : estimate_summation_error(data.x.rows) * condition;
}

simd::Projection FitState::make_projection(const Matrix& directions) const {
  const auto m = static_cast<double>(data.x.rows);
  return {
      .transform = data.get_transform(),
      .directions = directions,
      .rank = get_rank(),
      .base = data.centered ? 1 / m : 0.0,
      .tolerance = std::clamp(1000 * estimate_leverage_error(), 1e-4, 0.1)};
}

}  // namespace lanefit
