#include "tools/fit/workflow/solvers.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "lanefit/curvature.hpp"
#include "lanefit/scaling.hpp"
#include "lanefit/statistics.hpp"

namespace lanefit::workflow {
namespace {

// A step costs about n² operations, so this many take a second or so.
std::size_t get_max_iterations(std::size_t n) {
  return std::clamp<std::size_t>(2'000'000'000 / (n * n), 2'000, 2'000'000);
}

}  // namespace

Predictor::Predictor(MatrixView x, Values y, std::vector<double> w)
    : w_(std::move(w)) {
  // Any center among the rows serves, since the level makes up the rest.
  const MatrixView first_rows =
      x.slice(0, std::min<std::size_t>(x.rows, 4096));
  for (const ColumnSummary& column : summarize(first_rows)) {
    means_.push_back(column.mean);
  }
  const std::vector<double> fitted = (*this)(x);
  // The second round adds what the first lost to rounding.
  const auto m = static_cast<double>(fitted.size());
  for (int round = 0; round < 2; ++round) {
    const auto compute_weighted_residual = [&](double actual, double f) {
      return (actual - f - level_) / m;
    };
    level_ += std::transform_reduce(y.begin(), y.end(), fitted.begin(), 0.0,
                                    std::plus(), compute_weighted_residual);
  }
}

std::vector<double> Predictor::operator()(MatrixView x) const {
  std::vector<double> predictions(x.rows);
  for (std::size_t i = 0; i < x.rows; ++i) {
    double sum = 0.0;
    for (std::size_t j = 0; j < x.cols; ++j) {
      sum += w_[j] * (x(i, j) - means_[j]);
    }
    predictions[i] = sum + level_;
  }
  return predictions;
}

TunedDescent tune_and_descend(const Dataset& data) {
  // The target is scaled too: a cost squares it, and 1e-200 squared is zero.
  const MatrixView target{data.y.data(), data.y.size(), 1};
  const Scaler target_scaler = Scaler::fit(target, Scaling::z_score);
  const Matrix scaled_target = target_scaler.apply(target);
  const Values y = scaled_target.values();

  // [tuned-descent]
  const Scaler scaler = Scaler::fit(data.x, Scaling::z_score);
  const Matrix x = scaler.apply(data.x);
  const Curvature cost_curvature = curvature(x, y);
  const double alpha = cost_curvature.largest_stable_rate / 2;
  Descent run = descend(x, y,
                        {.alpha = alpha,
                         .iterations = get_max_iterations(x.cols()),
                         .tolerance = 1e-12});
  // [/tuned-descent]

  Model model = run.model;
  for (double& weight : model.w) {
    weight *= target_scaler.spread[0];
  }
  model.b = model.b * target_scaler.spread[0] + target_scaler.center[0];
  return {.alpha = alpha,
          .largest_stable_rate = cost_curvature.largest_stable_rate,
          .condition_number = cost_curvature.condition_number,
          .run = std::move(run),
          .model = scaler.unscale(model)};
}

}  // namespace lanefit::workflow
