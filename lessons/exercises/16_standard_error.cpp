// Say how sure you are of a line's weight (lesson 21).
//
//   s² = Σe² / (m − 2)        SE = s / √Σ(x − μ)²
//
// There is one feature, x, whose mean is μ, and there are at least three
// rows. w and b are the best line already, and its errors are e = w·x + b −
// y. Return the textbook's standard error of w. With x = [0, 0, 2, 2], y =
// [1, 3, 6, 8], w = 2.5 and b = 2, it is 0.707.
//
// Check your answer with: ./learn check standard_error

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double standard_error(Values x, Values y, double w, double b) {
  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
