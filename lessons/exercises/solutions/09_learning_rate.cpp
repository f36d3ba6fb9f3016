// Choose α from trial runs (lesson 12).
//
// Descent was run once with each of `rates`, which go from small to large.
// curves.row(i) is the learning curve of rates[i]: J at the start, and then
// after each step. Return the largest rate at which J never rose, or 0 if it
// rose at all of them. Judge each curve alone: with mini-batches, J may rise
// at one rate and not at a larger one.
//
// Check your answer with: ./learn check learning_rate

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double choose_alpha(Values rates, MatrixView curves) {
  // Your code starts here.
  double largest = 0.0;
  for (size_t i = 0; i < rates.size(); ++i) {
    bool rose = false;
    for (size_t k = 1; k < curves.cols; ++k) {
      rose = rose || curves(i, k) > curves(i, k - 1);
    }
    if (!rose) {
      largest = rates[i];  // later rates are larger, so the last one wins
    }
  }
  return largest;
  // Your code ends here.
}

}  // namespace lanefit::exercise
