#include "variant.hpp"

namespace lanefit::exercise {

Gradient compute_gradient(MatrixView x, Values y, const Model& model) {
  const IndexRange rows = select_examples(x.rows);
  const IndexRange columns = select_features(x.cols);
  double m = x.rows;
  if (is_variant("no m")) m = 1.0;
  if (is_variant("2m")) m *= 2.0;
  Gradient g;
  g.dw.resize(x.cols);
  for (size_t i = rows.first; i < rows.end; ++i) {
    double e = is_variant("no b") ? -y[i] : model.b - y[i];
    for (size_t j = columns.first; j < columns.end; ++j)
      e += model.w[j] * x(i, j);
    if (is_variant("y minus f")) e = -e;
    for (size_t j = columns.first; j < columns.end; ++j)
      g.dw[j] += e * x(i, j);
    g.db += is_variant("db in the inner loop") ? e * x.cols : e;
    if (is_variant("int")) g.db = static_cast<int>(g.db);
  }
  for (double& derivative : g.dw)
    derivative /= m;
  if (!is_variant("no m for db")) g.db /= m;
  if (is_variant("push_back")) g.dw.insert(g.dw.begin(), x.cols, 0.0);
  return g;
}

}  // namespace lanefit::exercise
