#include "lanefit/descent.hpp"

#include <algorithm>
#include <cmath>

#include "model/gradient.hpp"
#include "prepare/summarize.hpp"
#include "runtime/checks.hpp"
#include "solve/descent_record.hpp"
#include "solve/reduced_cost.hpp"

namespace lanefit {
namespace {

// At the minimum the errors average zero and no feature is correlated with
// them. Correlations have no units, and unlike the fall in J they do not
// shrink merely because alpha is small.
bool is_at_minimum(const Gradient& g,
                   const std::vector<ColumnSummary>& columns,
                   double error_tolerance) {
  if (std::abs(g.db) > error_tolerance) return false;  // db is the mean error
  for (std::size_t j = 0; j < g.dw.size(); ++j) {
    const double covariance = g.dw[j] - columns[j].mean * g.db;
    const double deviation = columns[j].deviation;
    if (deviation > 0 && std::abs(covariance) > error_tolerance * deviation) {
      return false;
    }
  }
  return true;
}

// The error that options.tolerance allows, in the target's units.
double get_error_tolerance(const DescentRecord& record,
                           const DescentOptions& options,
                           const ColumnSummary& target) {
  // A constant target has zero deviation, so use the initial RMSE.
  const double size = target.deviation > 0
                          ? target.deviation
                          : std::sqrt(2 * record.get_descent().initial_cost);
  // No tolerance can ask for less error than rounding leaves.
  return std::max(options.tolerance * size, record.error_noise() / 4);
}

// compute_gradient(model, g) computes the gradient. `columns` summarizes the
// features and then the target; only a tolerance needs it.
template <class ComputeGradient>
Descent run_iterations(MatrixView x, Values y, Model next,
                       const DescentOptions& options,
                       const std::vector<ColumnSummary>& columns,
                       const ComputeGradient& compute_gradient) {
  Gradient g{.dw = next.w};
  compute_gradient(next, g);
  DescentRecord record("descend", x, y, next, g.cost);
  const Model& model = record.get_descent().model;

  const bool has_tolerance = options.tolerance > 0;
  const double error_tolerance =
      has_tolerance ? get_error_tolerance(record, options, columns.back())
                    : 0.0;
  const auto has_converged = [&] {
    return has_tolerance && is_at_minimum(g, columns, error_tolerance);
  };
  for (std::size_t k = 0; k < options.iterations && !has_converged(); ++k) {
    // The step goes into `next`, so a diverging one leaves the model intact.
    for (std::size_t j = 0; j < g.dw.size(); ++j) {
      next.w[j] = model.w[j] - options.alpha * g.dw[j];
    }
    next.b = model.b - options.alpha * g.db;
    compute_gradient(next, g);
    if (!record.accept_step(next, g.cost)) {
      return record.finish_descent(Outcome::diverged);
    }
  }
  if (has_converged()) return record.finish_descent(Outcome::converged);

  // With a stable alpha J never rises, so any real rise will go on growing.
  const double lowest = record.lowest_cost();
  const bool has_increased =
      g.cost > lowest + record.estimate_cost_noise(lowest);
  return record.finish_descent(has_increased ? Outcome::diverged
                                             : Outcome::out_of_iterations);
}

bool should_reduce(MatrixView x, const DescentOptions& options) {
  if (options.method != DescentMethod::automatic) {
    return options.method == DescentMethod::reduced;
  }
  // Reducing takes about as long as this many streaming steps.
  const std::size_t break_even = 3 + x.cols / 16;
  return x.rows >= 8 * (x.cols + 1) && options.iterations > break_even;
}

}  // namespace

Descent descend(MatrixView x, Values y, const DescentOptions& options) {
  require_positive("descend", "alpha", options.alpha);
  require_not_negative("descend", "tolerance", options.tolerance);
  const Model start = get_initial_model("descend", x, y, options.start);

  std::vector<ColumnSummary> columns;
  if (should_reduce(x, options)) {
    const StandardizedData data("descend", x, y);
    const ReducedCost reduced(data);
    for (std::size_t j = 0; j <= x.cols; ++j) {
      columns.push_back(
          {.mean = data.get_mean(j), .deviation = data.get_deviation(j)});
    }
    return run_iterations(x, y, start, options, columns,
                          [&](const Model& model, Gradient& g) {
                            reduced.compute_gradient(model, g);
                          });
  }
  if (options.tolerance > 0) columns = summarize_with_target("descend", x, y);
  return run_iterations(x, y, start, options, columns,
                        [&](const Model& model, Gradient& g) {
                          compute_gradient_into(x, y, model.w, model.b, g);
                        });
}

}  // namespace lanefit
