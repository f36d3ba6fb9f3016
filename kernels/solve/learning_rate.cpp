#include "lanefit/learning_rate.hpp"

#include <algorithm>
#include <cmath>

namespace lanefit {
namespace {

bool is_decreasing(Diagnosis diagnosis) {
  return diagnosis == Diagnosis::settled ||
         diagnosis == Diagnosis::still_falling;
}

// `earlier_cost` is J a tenth of the run before its end.
Diagnosis classify_costs(double initial_cost, Values costs,
                         double earlier_cost) {
  const double rounding = 1e-12 * initial_cost;
  int first_direction = 0, direction = 0;  // +1 is up, −1 is down
  int reversals = 0;
  double level = initial_cost;  // J where it last moved beyond rounding
  for (const double cost : costs) {
    if (std::abs(cost - level) <= rounding) continue;
    // NaN counts as a rise.
    const int step_direction = cost < level ? -1 : +1;
    if (direction == 0) first_direction = step_direction;
    if (direction == -step_direction) ++reversals;
    direction = step_direction;
    level = cost;
  }
  if (direction == 0) return Diagnosis::never_moved;
  if (reversals == 0 && direction > 0) return Diagnosis::rising;
  if (reversals == 1 && first_direction < 0) return Diagnosis::fell_then_rose;
  if (reversals > 0) return Diagnosis::oscillating;

  // Flat means that the last tenth of the run gained under 0.01% of J.
  const double decrease = earlier_cost - costs.back();
  const bool flat = decrease <= 1e-4 * costs.back() + rounding;
  // A tiny alpha also gains little, but it gains as much late as early.
  const bool slowed = decrease <= 0.01 * (initial_cost - costs.back());
  return flat && slowed ? Diagnosis::settled : Diagnosis::still_falling;
}

// J after nine tenths of `iterations`, or the last that is known before that.
double get_earlier_cost(double initial_cost, Values costs,
                        std::span<const CostSample> later_costs,
                        std::size_t iterations) {
  const std::size_t limit = iterations - (iterations + 9) / 10;
  const std::size_t count = std::min(limit, costs.size());
  double earlier_cost = count > 0 ? costs[count - 1] : initial_cost;
  for (const auto& [iteration, cost] : later_costs) {
    if (iteration <= limit) earlier_cost = cost;
  }
  return earlier_cost;
}

}  // namespace

Diagnosis diagnose(double initial_cost, Values costs) {
  return classify_costs(
      initial_cost, costs,
      get_earlier_cost(initial_cost, costs, {}, costs.size()));
}

Diagnosis diagnose(const Descent& run) {
  std::vector<double> costs = run.costs;
  for (const CostSample& sample : run.later_costs)
    costs.push_back(sample.cost);
  if (run.iterations > run.costs.size()) costs.push_back(run.final_cost);
  const Diagnosis recorded = classify_costs(
      run.initial_cost, costs,
      get_earlier_cost(run.initial_cost, run.costs, run.later_costs,
                       std::max(run.iterations, run.costs.size())));
  if (run.outcome == Outcome::converged && is_decreasing(recorded))
    return Diagnosis::settled;
  if (run.outcome != Outcome::diverged) return recorded;
  if (recorded == Diagnosis::never_moved) return Diagnosis::rising;
  return is_decreasing(recorded) ? Diagnosis::fell_then_rose : recorded;
}

RateSearch search_learning_rate(MatrixView x, Values y,
                                const RateSearchOptions& options) {
  RateSearch search;
  double lowest_cost = 0.0;
  for (const double alpha : options.rates) {
    Descent run =
        descend(x, y, {.alpha = alpha, .iterations = options.iterations});
    const Diagnosis diagnosis = diagnose(run);
    if (is_decreasing(diagnosis) &&
        alpha > search.largest_steady.value_or(0.0)) {
      search.largest_steady = alpha;
    }
    if (is_decreasing(diagnosis) &&
        (!search.best || run.final_cost < lowest_cost)) {
      search.best = alpha;
      lowest_cost = run.final_cost;
    }
    search.trials.push_back({alpha, std::move(run), diagnosis});
  }
  return search;
}

}  // namespace lanefit
