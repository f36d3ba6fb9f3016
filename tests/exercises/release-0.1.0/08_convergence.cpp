#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

size_t steps_to_converge(Values history, double epsilon) {
  for (size_t k = 1; k < history.size(); ++k) {
    if (std::abs(history[k] - history[k - 1]) <= epsilon) {
      return k;
    }
  }
  return 0;
}

}  // namespace lanefit::exercise
