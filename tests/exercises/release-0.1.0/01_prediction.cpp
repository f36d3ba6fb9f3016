#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double predict_one(Values x, const Model& model) {
  double sum = 0.0;
  for (size_t j = 0; j < x.size(); ++j) {
    sum += model.w[j] * x[j];
  }
  return sum + model.b;
}

}  // namespace lanefit::exercise
