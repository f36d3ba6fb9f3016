// Gradient descent with nobody to tune it, and predictions that keep their
// digits.
#pragma once

#include <vector>

#include "lanefit/descent.hpp"
#include "lanefit/split.hpp"

namespace lanefit::workflow {

// f(x) = w·(x − mean) + level, which is w·x + b rearranged. For a feature
// such as a timestamp, w·x and b are huge and opposite, and their sum has few
// correct digits left.
class Predictor {
 public:
  Predictor() = default;
  // Chooses the level at which the errors on these rows average zero.
  Predictor(MatrixView x, Values y, std::vector<double> w);

  const std::vector<double>& weights() const { return w_; }
  std::vector<double> operator()(MatrixView x) const;

 private:
  std::vector<double> w_;
  std::vector<double> means_;
  double level_ = 0.0;
};

struct TunedDescent {
  double alpha = 0.0;
  double largest_stable_rate = 0.0;
  double condition_number = 0.0;
  Descent run;  // on z-scores of the features and of the target
  Model model;  // in the data's own units
};

TunedDescent tune_and_descend(const Dataset& data);

}  // namespace lanefit::workflow
