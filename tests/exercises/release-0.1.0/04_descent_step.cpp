#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

double slope_of_w(MatrixView x, Values y, const Model& model, size_t j) {
  double sum = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    sum += (dot(model.w, x.row(i)) + model.b - y[i]) * x(i, j);
  }
  return sum / static_cast<double>(x.rows);
}

double slope_of_b(MatrixView x, Values y, const Model& model) {
  double sum = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    sum += dot(model.w, x.row(i)) + model.b - y[i];
  }
  return sum / static_cast<double>(x.rows);
}

Model descent_step(MatrixView x, Values y, Model model, double alpha) {
  Model next = model;
  for (size_t j = 0; j < x.cols; ++j) {
    next.w[j] -= alpha * slope_of_w(x, y, model, j);
  }
  next.b -= alpha * slope_of_b(x, y, model);
  return next;
}

}  // namespace lanefit::exercise
