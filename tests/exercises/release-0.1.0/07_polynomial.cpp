#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

std::vector<double> polynomial_features(Values x, size_t degree) {
  std::vector<double> table;
  for (const double value : x) {
    double power = 1.0;
    for (size_t j = 0; j < degree; ++j) {
      power *= value;
      table.push_back(power);
    }
  }
  return table;
}

}  // namespace lanefit::exercise
