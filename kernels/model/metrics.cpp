#include "lanefit/metrics.hpp"

#include <cmath>
#include <vector>

#include "lanefit/statistics.hpp"
#include "runtime/checks.hpp"

namespace lanefit {
namespace {

double compute_rmse(const char* caller, Values predicted, Values y) {
  require_same_length(caller, predicted.size(), y.size());
  if (y.empty())
    throw_invalid_argument(caller, "no data: both vectors have length 0");
  require_finite(caller, "predicted", view_as_column(predicted));
  require_finite(caller, "y", view_as_column(y));
  std::vector<double> errors(y.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    errors[i] = predicted[i] - y[i];
  }
  require_finite(caller, "the error", view_as_column(errors));
  // mean(e²) = mean(e)² + σ², and neither squares anything that could
  // overflow.
  const ColumnSummary summary = summarize(errors);
  return std::hypot(summary.mean, summary.deviation);
}

}  // namespace

double rmse(Values predicted, Values y) {
  return compute_rmse("rmse", predicted, y);
}

std::optional<double> r_squared(Values predicted, Values y) {
  const double error = compute_rmse("r_squared", predicted, y);
  const double deviation = summarize(y).deviation;
  if (deviation == 0) return std::nullopt;
  return 1 - (error / deviation) * (error / deviation);
}

}  // namespace lanefit
