// Predict one example's target (lessons 01 and 02).
//
//   f = w₁x₁ + w₂x₂ + … + wₙxₙ + b
//
// x holds the example's n features: x[j] reads one, and x.size() is n. The
// weights are model.w, and the intercept is model.b.
// With x = [2, 3], w = [10, 1] and b = 5, f is 28.
//
// Check your answer with: ./learn check prediction

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double predict_one(Values x, const Model& model) {
  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
