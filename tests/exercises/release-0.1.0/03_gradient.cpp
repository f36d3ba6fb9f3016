#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

Gradient compute_gradient(MatrixView x, Values y, const Model& model) {
  const auto m = static_cast<double>(x.rows);
  Gradient slopes{.dw = std::vector<double>(x.cols, 0.0), .db = 0.0};
  for (size_t i = 0; i < x.rows; ++i) {
    const double error = dot(model.w, x.row(i)) + model.b - y[i];
    for (size_t j = 0; j < x.cols; ++j) {
      slopes.dw[j] += error * x(i, j) / m;
    }
    slopes.db += error / m;
  }
  return slopes;
}

}  // namespace lanefit::exercise
