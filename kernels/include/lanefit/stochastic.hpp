// Mini-batch and stochastic descent: a step after every few examples.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "lanefit/descent.hpp"

namespace lanefit {

struct StochasticOptions {
  // Step t, counted from 0, uses the rate alpha / (1 + decay·t). A rate that
  // never decays leaves the model oscillating around the minimum.
  double alpha = 0.01;
  double decay = 1e-3;
  std::size_t batch_size = 1;  // 1 is stochastic descent
  std::size_t epochs = 10;     // passes over the data, each in a new order
  std::uint64_t seed = 1;
  std::optional<Model> start;  // all zeros unless given
};

// In the result, `costs` has J over all rows after each epoch and
// `iterations` counts epochs. The outcome is `diverged` if the cost grew
// without bound or ended above twice its initial value, else
// `out_of_iterations`.
Descent descend_stochastic(MatrixView x, Values y,
                           const StochasticOptions& options = {});

}  // namespace lanefit
