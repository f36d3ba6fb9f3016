#include "tools/fit/workflow/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lanefit/metrics.hpp"
#include "lanefit/ridge.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/diagnostics.hpp"
#include "tools/fit/workflow/independence.hpp"
#include "tools/fit/workflow/outliers.hpp"

namespace lanefit::workflow {
namespace {

// Least squares' predictions for the first `count` rows.
std::vector<double> get_fitted_values(const Dataset& data,
                                      const Uncertainty& exact,
                                      std::size_t count) {
  std::vector<double> fitted(count);
  for (std::size_t i = 0; i < count; ++i) {
    fitted[i] = data.y[i] + exact.errors[i];
  }
  return fitted;
}

Fit fit_least_squares(const Dataset& data) {
  Fit fit{.exact = uncertainty(data.x, data.y), .target = summarize(data.y)};
  const ColumnSummary errors = summarize(fit.exact.errors);
  fit.rmse = fit.exact_rmse = std::hypot(errors.mean, errors.deviation);
  fit.reproduces_target =
      fit.exact.degrees_of_freedom > 0 &&
      fit.rmse < negligible_fraction * fit.target.deviation;
  fit.model = fit.exact.fit.model;
  fit.cv_rmse = fit.exact.leave_one_out_rmse;
  // The predictions are known already, so a few rows settle the level.
  const std::size_t sample_size = std::min<std::size_t>(data.y.size(), 4096);
  fit.predictor =
      Predictor(data.x.view().slice(0, sample_size),
                get_fitted_values(data, fit.exact, sample_size), fit.model.w);
  return fit;
}

void use_descent(const Dataset& data, Fit& fit) {
  const CheckedDescent& descent =
      fit.descent.emplace(check_descent(data, fit.exact));
  fit.model = descent.model;
  fit.predictor = descent.predictor;
  fit.rmse = descent.rmse;
  if (descent.converged) return;
  fit.is_least_squares = false;
  fit.cv_rmse.reset();
  fit.severe_warnings.push_back(fmt::format(
      "Descent did not converge in {}: its weights are not the best ones, "
      "and have no standard errors or leave-one-out error. Its RMSE is "
      "{:.9g}, "
      "and the least possible is {:.9g}. Use --solver exact.",
      kit::format_count(descent.run.iterations, "step"), descent.rmse,
      fit.exact_rmse));
}

void use_ridge(const Dataset& data, Penalty penalty, Fit& fit) {
  const Ridge chosen =
      penalty.lambda ? ridge(data.x, data.y, *penalty.lambda)
                     : search_ridge(data.x, data.y).best.value_or(Ridge{});
  fit.ridge = chosen.lambda;
  if (chosen.lambda == 0) return;
  fit.is_least_squares = false;
  fit.model = chosen.model;
  fit.predictor = Predictor(data.x, data.y, chosen.model.w);
  fit.rmse = chosen.rmse;
  fit.cv_rmse = chosen.leave_one_out_rmse;
}

void check_independence(const Problem& problem, Fit& fit) {
  const auto warning = find_row_dependence(problem, fit.exact);
  if (!warning) return;
  fit.has_independent_rows = problem.reading.as_is;
  if (!fit.has_independent_rows) fit.cv_rmse.reset();
  fit.severe_warnings.push_back(
      *warning +
      " Standard errors and the leave-one-out error assume "
      "independent rows, " +
      (fit.has_independent_rows
           ? "so they may be far too small."
           : "so they are withheld; --as-is gives them."));
}

}  // namespace

CheckedDescent check_descent(const Dataset& data, const Uncertainty& exact) {
  CheckedDescent descent{tune_and_descend(data)};
  descent.predictor = Predictor(data.x, data.y, descent.model.w);
  const std::vector<double> fitted = descent.predictor(data.x);
  descent.rmse = rmse(fitted, data.y);
  if (const double deviation = summarize(data.y).deviation; deviation > 0) {
    descent.gap =
        rmse(fitted, get_fitted_values(data, exact, fitted.size())) /
        deviation;
  }
  descent.converged = descent.gap <= 1e-8;
  return descent;
}

Fit solve(const Problem& problem, Solver solver,
          std::optional<Penalty> penalty) {
  if (penalty && solver == Solver::descent) {
    throw table::InputError(
        "--ridge is solved exactly. Leave out --solver descent.");
  }
  Fit fit = fit_least_squares(problem.data);
  check_powers_differ(problem.design, fit.exact.fit);
  if (solver == Solver::descent) use_descent(problem.data, fit);
  if (penalty) use_ridge(problem.data, *penalty, fit);

  const double deviation = fit.target.deviation;
  explain_rank(problem, fit.exact.fit, fit.ridge > 0, fit.warnings);
  if (deviation == 0) {
    fit.severe_warnings.push_back(fmt::format(
        "The target {} is constant: there is nothing to explain, and R² is "
        "undefined.",
        table::quote_text(problem.target)));
  } else {
    fit.r2 = 1 - std::pow(fit.rmse / deviation, 2);
  }
  if (fit.reproduces_target) {
    fit.severe_warnings.push_back(
        describe_exact_fit(problem, fit.exact.fit.model, deviation));
  } else if (deviation > 0) {
    check_independence(problem, fit);
    find_outliers(problem, fit.exact, fit.target, fit.severe_warnings);
    find_collinear_features(problem, fit.exact, fit.warnings);
  }

  fit.encoded_model = fit.model;
  fit.model = convert_to_plain_powers(problem.design, fit.model);
  fit.plain_powers_cancel =
      check_plain_powers(problem.design, fit.model, deviation, fit.warnings);
  if (fit.is_least_squares && fit.has_independent_rows) {
    fit.standard_errors =
        compute_plain_power_errors(problem, fit.exact, fit.warnings);
  } else {
    fit.standard_errors.classical.w.resize(fit.model.w.size());
    fit.standard_errors.robust = fit.standard_errors.classical;
  }
  return fit;
}

}  // namespace lanefit::workflow
