#include "lanefit/stochastic.hpp"

#include <algorithm>

#include "prepare/shuffle.hpp"
#include "runtime/checks.hpp"
#include "simd/kernels.hpp"
#include "solve/descent_record.hpp"

namespace lanefit {

Descent descend_stochastic(MatrixView x, Values y,
                           const StochasticOptions& options) {
  const char* caller = "descend_stochastic";
  require_positive(caller, "alpha", options.alpha);
  require_not_negative(caller, "decay", options.decay);
  if (options.batch_size == 0)
    throw_invalid_argument(caller, "batch_size must be 1 or more");
  Model next = get_initial_model(caller, x, y, options.start);
  DescentRecord record(caller, x, y, next, cost(x, y, next));

  const std::size_t batch_size = std::min(options.batch_size, x.rows);
  const std::size_t steps_per_epoch = (x.rows + batch_size - 1) / batch_size;
  Shuffler shuffler(x.rows, options.seed);
  for (std::size_t k = 0; k < options.epochs; ++k) {
    const simd::Epoch epoch{.order = shuffler.shuffle_indices(),
                            .batch_size = batch_size,
                            .alpha = options.alpha,
                            .decay = options.decay,
                            .first_step = k * steps_per_epoch};
    next = record.get_descent().model;
    next.b =
        simd::run_stochastic_epoch(x, y.data(), epoch, next.w.data(), next.b);
    if (!record.accept_step(next, cost(x, y, next))) {
      return record.finish_descent(Outcome::diverged);
    }
  }
  // Here J may rise by chance, so only a large rise is divergence.
  const double initial = record.get_descent().initial_cost;
  const bool has_increased =
      record.get_descent().final_cost >
      2 * initial + record.estimate_cost_noise(initial);
  return record.finish_descent(has_increased ? Outcome::diverged
                                             : Outcome::out_of_iterations);
}

}  // namespace lanefit
