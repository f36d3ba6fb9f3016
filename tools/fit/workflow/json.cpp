#include "tools/fit/workflow/json.hpp"

#include <nlohmann/json.hpp>

namespace lanefit::workflow {

std::string to_json(const Problem& problem, const Fit& fit,
                    const Predictions& predictions) {
  using Json = nlohmann::ordered_json;
  const auto to_json_or_null = [](std::optional<double> value) {
    return value ? Json(*value) : Json();
  };
  const auto map_names_to_values = [&](const auto& values) {
    Json object = Json::object();
    for (std::size_t j = 0; j < values.size(); ++j) {
      object[problem.design.names[j]] = to_json_or_null(values[j]);
    }
    return object;
  };
  Warnings warnings = problem.warnings;
  for (const Warnings* more :
       {&fit.severe_warnings, &fit.warnings, &predictions.warnings}) {
    warnings.insert(warnings.end(), more->begin(), more->end());
  }

  Json report;
  report["rows_used"] = problem.data.y.size();
  report["intercept"] = fit.model.b;
  report["weights"] = map_names_to_values(fit.model.w);
  report["rmse"] = fit.rmse;
  report["r2"] = to_json_or_null(fit.r2);
  report["standard_errors"] =
      map_names_to_values(fit.standard_errors.classical.w);
  report["robust_standard_errors"] =
      map_names_to_values(fit.standard_errors.robust.w);
  report["intercept_standard_error"] =
      to_json_or_null(fit.standard_errors.classical.b);
  report["cv_rmse"] = to_json_or_null(fit.cv_rmse);
  report["ridge"] = to_json_or_null(fit.ridge);
  report["warnings"] = warnings;
  report["predictions"] = predictions.values;  // NaN is written as null
  // Beyond ASCII there are control characters that JSON lets through as they
  // are, and that a terminal would obey.
  return report.dump(-1, ' ', /*ensure_ascii=*/true);
}

}  // namespace lanefit::workflow
