// Least squares in three steps: factorize, minimize the norm, and refine.
// Until the very end, weights are those of the standardized columns.

#include "lanefit/least_squares.hpp"

#include <cmath>
#include <memory>

#include "runtime/checks.hpp"
#include "solve/least_norm.hpp"
#include "solve/refine.hpp"
#include "solve/wide.hpp"

namespace lanefit {

Model unscale_model(const StandardizedData& data, Model model) {
  for (std::size_t j = 0; j < model.w.size(); ++j) {
    model.w[j] = data.unscale_weight(model.w[j], j);
    if (std::isinf(model.w[j])) {
      throw_invalid_argument(data.caller, "the weight of column " +
                                              std::to_string(j) +
                                              " is too large for a double");
    }
  }
  model.b /= data.scale.back();
  if (std::isinf(model.b)) {
    throw_invalid_argument(data.caller,
                           "the intercept is too large for a double");
  }
  return model;
}

Model compute_unrefined_model(const StandardizedData& data,
                              const Factorization& factor) {
  std::vector<double> u = factor.target;
  factor.r.solve_in_place(u);
  std::vector<double> w(data.x.cols);
  for (std::size_t k = 0; k < u.size(); ++k) {
    w[factor.basis[k]] = u[k] / data.get_norm(factor.basis[k]);
  }
  return data.fit_intercept(std::move(w));
}

Model compute_best_model(const StandardizedData& data,
                         const Factorization& factor) {
  Model model = compute_unrefined_model(data, factor);
  const LeastNormMap minimize_norm = make_least_norm_map(data, factor);
  if (minimize_norm) {
    minimize_norm(model.w);
    model = data.fit_intercept(std::move(model.w));
  }
  if (is_cheap_to_refine(data) ||
      !is_accurate_unrefined(data, factor, model)) {
    refine_model(data, factor, minimize_norm, model);
  }
  return model;
}

LeastSquares make_result(const StandardizedData& data,
                         const Factorization& factor, Model model) {
  return {unscale_model(data, std::move(model)), factor.basis.size(),
          Dependencies(list_dependencies(factor))};
}

LeastSquares least_squares(MatrixView x, Values y,
                           const LeastSquaresOptions& options) {
  const StandardizedData data("least_squares", x, y, options.intercept);
  std::optional<Model> wide = data.is_tall() ? std::nullopt : fit_wide(data);
  if (!wide) {
    const Factorization factor = factorize_features(data);
    return make_result(data, factor, compute_best_model(data, factor));
  }

  // Finding the dependencies takes far longer than that fit, so it waits
  // until they are read. x may be gone by then, hence the copy.
  const auto find_dependencies = [copy = std::make_shared<Matrix>(x),
                                  centered = options.intercept] {
    const std::vector<double> no_target(copy->rows());
    return list_dependencies(factorize_features(
        StandardizedData("least_squares", *copy, no_target, centered)));
  };
  return {unscale_model(data, std::move(*wide)),
          x.rows - (options.intercept ? 1 : 0),
          Dependencies(find_dependencies)};
}

}  // namespace lanefit
