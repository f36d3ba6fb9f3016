// Find the best model without descending (lesson 09).
//
//   XᵀX θ = Xᵀy
//
// X is x with one more column, all ones, and θ is the n weights and then b.
// Entry j, k of XᵀX is the dot product of columns j and k, and entry j of Xᵀy
// is that of column j with y. Build both, and hand them to `solve`, which is
// written for you. There is always exactly one solution.
// With x = [[1], [3]] and y = [5, 9], w is [2] and b is 3.
//
// Check your answer with: ./learn check normal_equation

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

using List = std::vector<double>;
using Square = std::vector<List>;  // Square(k, List(k, 0.0)) is k×k zeros

// The θ for which a·θ = v. Each equation in turn clears its own unknown out
// of all the others. For XᵀX, the equations never need reordering.
List solve(Square a, List v) {
  for (size_t j = 0; j < v.size(); ++j) {
    for (size_t other = 0; other < v.size(); ++other) {
      if (other == j) continue;
      const double share = a[other][j] / a[j][j];
      for (size_t k = 0; k < v.size(); ++k) {
        a[other][k] -= share * a[j][k];
      }
      v[other] -= share * v[j];
    }
  }
  for (size_t j = 0; j < v.size(); ++j) {
    v[j] /= a[j][j];
  }
  return v;
}

Model fit_directly(MatrixView x, Values y) {
  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
