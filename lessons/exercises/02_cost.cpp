// Measure how wrong a model is (lesson 06).
//
//   e⁽ⁱ⁾ = w·x⁽ⁱ⁾ + b − y⁽ⁱ⁾        J = Σ (e⁽ⁱ⁾)² / 2m
//
// x has m = x.rows examples, and x.row(i) is one of them; y[i] is its target.
// dot(a, b) is written for you. Errors of 1 and −3 give J = 10 / 4 = 2.5.
//
// Check your answer with: ./learn check cost

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double compute_cost(MatrixView x, Values y, const Model& model) {
  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
