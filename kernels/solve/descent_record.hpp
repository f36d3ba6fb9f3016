// Shared by batch and stochastic descent: the initial model, and a record
// that always holds a finite model.
#pragma once

#include <optional>

#include "lanefit/descent.hpp"

namespace lanefit {

// `start`, or zeros. Checks the shapes.
Model get_initial_model(const char* caller, MatrixView x, Values y,
                        const std::optional<Model>& start);

class DescentRecord {
 public:
  // `initial` is the cost of `start`. If that is not finite, this finds the
  // cause and throws, so that valid data need no scan for NaN.
  DescentRecord(const char* caller, MatrixView x, Values y, Model start,
                double initial);

  const Descent& get_descent() const { return descent_; }
  double lowest_cost() const { return lowest_cost_; }

  // How much rounding alone can change an error, and a cost near `cost`.
  double error_noise() const { return error_noise_; }
  double estimate_cost_noise(double cost) const;

  // Swaps `next` with the current model. If `cost` exceeds the divergence
  // threshold it does nothing, and returns false.
  bool accept_step(Model& next, double cost) {
    // Negated, so that NaN fails too.
    if (!(cost <= divergence_threshold_)) return false;
    descent_.model.w.swap(next.w);
    descent_.model.b = next.b;
    descent_.final_cost = cost;
    if (cost < lowest_cost_) lowest_cost_ = cost;
    if (++descent_.iterations <= max_recorded_costs) {
      descent_.costs.push_back(cost);
    } else if (descent_.iterations == next_sample_) {
      descent_.later_costs.push_back({next_sample_, cost});
      next_sample_ += next_sample_ / 100;
    }
    return true;
  }

  Descent finish_descent(Outcome outcome) {
    descent_.outcome = outcome;
    return std::move(descent_);
  }

 private:
  Descent descent_;
  double lowest_cost_;
  double error_noise_;
  double divergence_threshold_;
  std::size_t next_sample_ = max_recorded_costs + 1;
};

}  // namespace lanefit
