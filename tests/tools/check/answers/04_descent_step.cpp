#include "variant.hpp"

namespace lanefit::exercise {

// j = n means b.
double compute_derivative(MatrixView x, Values y, const Model& model,
                          size_t j) {
  double sum = 0.0;
  for (size_t i = 0; i < x.rows; ++i) {
    sum += (dot(model.w, x.row(i)) + model.b - y[i]) *
           (j < x.cols ? x(i, j) : 1.0);
  }
  return sum / x.rows;
}

Model descent_step(MatrixView x, Values y, Model model, double alpha) {
  if (is_variant("plus")) alpha = -alpha;
  if (is_variant("no alpha")) alpha = 1.0;
  const Model old = model;
  const Model& for_w = is_variant("in place") ? model : old;
  const Model& for_b = is_variant("b after w") ? model : for_w;
  const IndexRange columns = select_features(x.cols);
  for (size_t j = columns.first; j < columns.end; ++j) {
    model.w[j] -= alpha * compute_derivative(x, y, for_w, j);
  }
  if (!is_variant("no b"))
    model.b -= alpha * compute_derivative(x, y, for_b, x.cols);
  return model;
}

}  // namespace lanefit::exercise
