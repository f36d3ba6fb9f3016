// Make the features that let a linear model fit a curve (lessons 05 and 13).
//
//   x  →  x, x², … up to x to the power `degree`
//
// Return a table with one row for each value of x, stored one row after
// another. x = [2, 3] and degree 3 give [2, 4, 8, 3, 9, 27].
//
// Check your answer with: ./learn check polynomial

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

std::vector<double> polynomial_features(Values x, size_t degree) {
  // Your code starts here.
  std::vector<double> table;
  for (const double value : x) {
    double power = 1.0;
    for (size_t j = 0; j < degree; ++j) {
      power *= value;  // each power is one multiplication from the last
      table.push_back(power);
    }
  }
  return table;
  // Your code ends here.
}

}  // namespace lanefit::exercise
