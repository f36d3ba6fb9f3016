#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double compute_cost(MatrixView x, Values y, const Model& model) {
  double squares = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    const double prediction = dot(model.w, x.row(i)) + model.b;
    const double error = prediction - y[i];
    squares += error * error;
  }
  return squares / (2.0 * static_cast<double>(x.rows));
}

}  // namespace lanefit::exercise
