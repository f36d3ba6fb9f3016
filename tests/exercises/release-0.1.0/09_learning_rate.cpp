#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double choose_alpha(Values rates, MatrixView curves) {
  double largest = 0.0;
  for (size_t i = 0; i < rates.size(); ++i) {
    bool rose = false;
    for (size_t k = 1; k < curves.cols; ++k) {
      rose = rose || curves(i, k) > curves(i, k - 1);
    }
    if (!rose) {
      largest = rates[i];
    }
  }
  return largest;
}

}  // namespace lanefit::exercise
