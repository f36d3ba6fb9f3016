// Decide when descent has converged (lesson 11).
//
//   |ΔJ| ≤ ε
//
// history[k] is J after k steps, so history[0] is J before the first. Return
// the first k whose step changed J by at most epsilon, or 0 if none did.
// With history = [9, 4, 3.5, 3.4] and epsilon = 1, that is 2.
//
// Check your answer with: ./learn check convergence

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

size_t steps_to_converge(Values history, double epsilon) {
  // Your code starts here.
  for (size_t k = 1; k < history.size(); ++k) {
    if (std::abs(history[k] - history[k - 1]) <= epsilon) {
      return k;
    }
  }
  return 0;
  // Your code ends here.
}

}  // namespace lanefit::exercise
