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
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
