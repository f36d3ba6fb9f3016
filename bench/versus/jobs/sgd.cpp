#include <stdexcept>

#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/stochastic.hpp"

namespace lanefit::bench {
namespace {

// A task's parameters: the target cost as a multiple of the true model's, the
// maximum number of epochs, and then the learning rates to try.
double compute_target_cost(const Inputs& in) {
  return in.task.parameters[0] * plain::cost(in.x, in.y, in.model);
}

Kernel prepare_fewest_epochs(const Inputs& in) {
  const double target_cost = compute_target_cost(in);
  const auto max_epochs = static_cast<std::size_t>(in.task.parameters[1]);
  for (std::size_t epochs = 1; epochs <= max_epochs; ++epochs) {
    for (const double rate : Values(in.task.parameters).subspan(2)) {
      const StochasticOptions options{
          .alpha = rate, .batch_size = 1, .epochs = epochs};
      if (descend_stochastic(in.x, in.y, options).final_cost <= target_cost) {
        return [&in, options] {
          return descend_stochastic(in.x, in.y, options).model;
        };
      }
    }
  }
  throw std::runtime_error("no learning rate reaches the target cost");
}

std::vector<Implementation> list_implementations(const Shape&) {
  std::vector<Implementation> implementations{
      peer("sklearn", library::sklearn, Threads::one),
      make_lanefit_implementation(prepare_fewest_epochs)};
  for (Implementation& implementation : implementations) {
    implementation.parameters = {1.01, 30,   1e-2, 3e-3,
                                 1e-3, 3e-2, 3e-4, 1e-4};
    implementation.headline_only = false;  // it is the only peer
  }
  implementations.push_back(make_read_ceiling());
  return implementations;
}

}  // namespace

Job sgd_job() {
  return {
      .description =
          "Stochastic descent, one example to a step, until the cost is "
          "within 1% of that of the model behind the data. lanefit and "
          "`SGDRegressor` each first search the same rates for the fewest "
          "epochs that get there; only that run is timed.",
      .shapes =
          [](const RunConfig& config) {
            return select_shapes(config, "20000x8", "20000x8",
                                 "20000x8 1000000x16 200000x100");
          },
      .implementations = list_implementations,
      .reference = [](const Inputs& in) -> Verifier {
        return [&in, target_cost = compute_target_cost(in)](Values answer) {
          return answer.size() == in.x.cols + 1 &&
                 plain::cost(in.x, in.y, unflatten_model(answer)) <=
                     target_cost;
        };
      }};
}

}  // namespace lanefit::bench
