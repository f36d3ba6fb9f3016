// Batch gradient descent.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lanefit/matrix.hpp"
#include "lanefit/model.hpp"

namespace lanefit {

enum class Outcome {
  converged,          // the test of DescentOptions::tolerance was met
  out_of_iterations,  // it reached DescentOptions::iterations
  diverged,           // the cost rose by more than rounding explains
};

// Both methods take the same steps, up to rounding.
enum class DescentMethod {
  automatic,  // whichever is less work
  streaming,  // reads all of x at every step
  reduced,    // first reduces x to n+1 rows that have the same cost function
};

struct DescentOptions {
  double alpha = 0.1;
  std::size_t iterations = 1000;
  std::optional<Model> start;  // all zeros unless given
  // Stops once no feature is left correlated with the errors: when each
  // |cov(xⱼ, e)| ≤ tolerance·σⱼ·σy, and |mean e| ≤ tolerance·σy. Neither the
  // data's units nor alpha enter into that. 0 turns the test off.
  double tolerance = 0.0;
  DescentMethod method = DescentMethod::automatic;
};

inline constexpr std::size_t max_recorded_costs = 100'000;

struct CostSample {
  std::size_t iteration = 0;
  double cost = 0.0;
};

struct Descent {
  // Always finite: a diverging run stops before the cost overflows.
  Model model;
  // costs[k−1] is J after k updates, for the first max_recorded_costs.
  std::vector<double> costs;
  double initial_cost = 0.0;  // J before the first update
  double final_cost = 0.0;    // J of `model`
  Outcome outcome = Outcome::out_of_iterations;
  std::size_t iterations = 0;  // the updates that led to `model`
  // Beyond `costs`, J each time that the run has grown by 1%.
  std::vector<CostSample> later_costs;
};

// Throws std::invalid_argument for mismatched shapes, NaN or infinity in the
// data, or an alpha that is not a positive number.
Descent descend(MatrixView x, Values y, const DescentOptions& options = {});

}  // namespace lanefit
