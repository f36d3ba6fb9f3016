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
  const auto m = static_cast<double>(x.size());
  double mu = 0.0;
  for (const double value : x) {
    mu += value / m;
  }
  double squared_errors = 0.0;
  double spread = 0.0;
  for (size_t i = 0; i < x.size(); ++i) {
    const double e = w * x[i] + b - y[i];
    squared_errors += e * e;
    spread += (x[i] - mu) * (x[i] - mu);
  }
  const double s2 = squared_errors / (m - 2);  // w and b each used up a row
  return std::sqrt(s2 / spread);
  // Your code ends here.
}

}  // namespace lanefit::exercise
