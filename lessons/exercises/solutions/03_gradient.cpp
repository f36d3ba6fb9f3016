// Find the slope of the cost along each parameter (lesson 07).
//
//   ∂J/∂wⱼ = Σ e⁽ⁱ⁾·xⱼ⁽ⁱ⁾ / m        ∂J/∂b = Σ e⁽ⁱ⁾ / m
//
// As before, e⁽ⁱ⁾ = w·x⁽ⁱ⁾ + b − y⁽ⁱ⁾. x(i, j) is feature j of example i, and
// n is x.cols. Return a Gradient with n slopes in .dw and b's slope in .db;
// std::vector<double>(n, 0.0) makes n zeros. You can leave .cost alone.
//
// Check your answer with: ./learn check gradient

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

Gradient compute_gradient(MatrixView x, Values y, const Model& model) {
  // Your code starts here.
  const auto m = static_cast<double>(x.rows);
  Gradient slopes{.dw = std::vector<double>(x.cols, 0.0), .db = 0.0};
  for (size_t i = 0; i < x.rows; ++i) {
    // One error serves all n + 1 slopes.
    const double error = dot(model.w, x.row(i)) + model.b - y[i];
    for (size_t j = 0; j < x.cols; ++j) {
      slopes.dw[j] += error * x(i, j) / m;
    }
    slopes.db += error / m;
  }
  return slopes;
  // Your code ends here.
}

}  // namespace lanefit::exercise
