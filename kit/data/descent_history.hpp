// Running descent and reading its history, for the lessons that teach it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "kit/plot/figure.hpp"
#include "lanefit/descent.hpp"
#include "lanefit/learning_rate.hpp"
#include "lanefit/scaling.hpp"
#include "lanefit/split.hpp"

namespace lanefit::kit {

inline Dataset standardize_features(const Dataset& data) {
  return {Scaler::fit(data.x, Scaling::z_score).apply(data.x), data.y};
}

// Descent as lesson 08 teaches it: from zeros, reading all of x at each step.
inline Descent train(MatrixView x, Values y, double alpha,
                     std::size_t iterations) {
  return descend(x, y,
                 {.alpha = alpha,
                  .iterations = iterations,
                  .method = DescentMethod::streaming});
}

// J − `baseline` against the number of updates, beginning before the first.
inline Series make_learning_curve(std::string label, const Descent& descent,
                                  double baseline = 0.0) {
  Series curve{.label = std::move(label),
               .y = {descent.initial_cost - baseline}};
  for (const double cost : descent.costs) {
    curve.y.push_back(cost - baseline);
  }
  return curve;
}

// How many updates it took to come within a relative 1e-6 of `minimum`.
inline std::optional<double> count_iterations_to_converge(double minimum,
                                                          Values costs) {
  const auto converged =
      std::find_if(costs.begin(), costs.end(),
                   [&](double j) { return j - minimum <= 1e-6 * minimum; });
  if (converged == costs.end()) return std::nullopt;
  return static_cast<double>(converged - costs.begin() + 1);
}

// A verb phrase for the learning curve, to follow "J" or "the cost".
inline std::string describe_descent(const Descent& descent) {
  switch (diagnose(descent)) {
    case Diagnosis::settled:
      return "falls, then flattens";
    case Diagnosis::still_falling:
      return "is still falling";
    case Diagnosis::rising:
      return "rises from the start";
    case Diagnosis::fell_then_rose:
      return "falls, then rises";
    case Diagnosis::oscillating:
      return "goes up and down";
    case Diagnosis::never_moved:
      break;
  }
  return "does not move";
}

}  // namespace lanefit::kit
