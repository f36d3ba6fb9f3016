// Take one step of gradient descent (lesson 08).
//
//   wⱼ ← wⱼ − α·∂J/∂wⱼ for every j        b ← b − α·∂J/∂b
//
// Return the model after the step. The two slopes are written for you.
//
// Check your answer with: ./learn check descent_step

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

// ∂J/∂wⱼ at `model`.
double slope_of_w(MatrixView x, Values y, const Model& model, size_t j) {
  double sum = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    sum += (dot(model.w, x.row(i)) + model.b - y[i]) * x(i, j);
  }
  return sum / static_cast<double>(x.rows);
}

// ∂J/∂b at `model`.
double slope_of_b(MatrixView x, Values y, const Model& model) {
  double sum = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    sum += dot(model.w, x.row(i)) + model.b - y[i];
  }
  return sum / static_cast<double>(x.rows);
}

Model descent_step(MatrixView x, Values y, Model model, double alpha) {
  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
