// Prediction, cost, gradient and descent, written the way the formulas read.
// x is m×n, y has m values and w has n.

#include "lanefit/plain.hpp"

namespace lanefit::plain {

std::vector<double> predict(MatrixView x, const Model& model) {
  std::vector<double> f(x.rows);
  for (std::size_t i = 0; i < x.rows; ++i) {
    f[i] = dot(model.w, x.row(i)) + model.b;
  }
  return f;
}

// [cost-loop]
double cost(MatrixView x, Values y, const Model& model) {
  const auto m = static_cast<double>(x.rows);
  double sum = 0.0;
  for (std::size_t i = 0; i < x.rows; ++i) {
    const double e = dot(model.w, x.row(i)) + model.b - y[i];
    sum += e * e;
  }
  return sum / (2 * m);
}
// [/cost-loop]

// [gradient-loop]
Gradient gradient(MatrixView x, Values y, const Model& model) {
  Gradient g{.dw = std::vector<double>(x.cols, 0.0)};
  for (std::size_t i = 0; i < x.rows; ++i) {
    const double e = dot(model.w, x.row(i)) + model.b - y[i];
    for (std::size_t j = 0; j < x.cols; ++j) {
      g.dw[j] += e * x(i, j);
    }
    g.db += e;
    g.cost += e * e;
  }
  const auto m = static_cast<double>(x.rows);
  for (double& derivative : g.dw) {
    derivative /= m;
  }
  g.db /= m;
  g.cost /= 2 * m;
  return g;
}
// [/gradient-loop]

// [descend-loop]
Model descend(MatrixView x, Values y, double alpha, std::size_t iterations,
              std::vector<double>& costs) {
  Model model{.w = std::vector<double>(x.cols, 0.0), .b = 0.0};
  Gradient g = plain::gradient(x, y, model);
  for (std::size_t k = 0; k < iterations; ++k) {
    // All of g was computed before any parameter was updated.
    update(model.w, alpha, g.dw);
    model.b -= alpha * g.db;
    g = plain::gradient(x, y, model);
    costs.push_back(g.cost);
  }
  return model;
}
// [/descend-loop]

}  // namespace lanefit::plain
