// Find the slopes of a cost that charges for large weights (lesson 22).
//
//   J = Σe² / 2m  +  (λ/2m)·Σwⱼ²
//
// You know the slopes of the first part, and may call your `compute_gradient`
// for them. Work out what the second part adds to each.
// With x = [[1], [2]], y = [2, 4], w = [3], b = 1 and λ = 4, dw is [10] and
// db is 2.5.
//
// Check your answer with: ./learn check ridge

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

Gradient ridge_gradient(MatrixView x, Values y, const Model& model,
                        double lambda) {
  // Your code starts here.
  Gradient slopes = compute_gradient(x, y, model);
  const auto m = static_cast<double>(x.rows);
  for (size_t j = 0; j < x.cols; ++j) {
    slopes.dw[j] += lambda / m * model.w[j];  // the ½ cancels the square's 2
  }
  return slopes;  // b is not in the penalty, so db is unchanged
  // Your code ends here.
}

}  // namespace lanefit::exercise
