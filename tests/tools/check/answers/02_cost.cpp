#include "variant.hpp"

namespace lanefit::exercise {

double compute_cost(MatrixView x, Values y, const Model& model) {
  const IndexRange rows = select_examples(x.rows);
  const IndexRange columns = select_features(x.cols);
  double sum = 0.0;
  auto int_sum = 0;
  float float_sum = 0;
  for (size_t i = rows.first; i < rows.end; ++i) {
    double e = is_variant("no b") ? -y[i] : model.b - y[i];
    for (size_t j = columns.first; j < columns.end; ++j)
      e += model.w[j] * x(i, j);
    sum += is_variant("no square") ? e : std::pow(e, 2);
    int_sum += e * e;
    float_sum += e * e;
  }
  const size_t m = x.rows;
  if (is_variant("int")) return int_sum / (2.0 * m);
  if (is_variant("int over size_t")) return int_sum / (2 * m);
  if (is_variant("float")) return float_sum / (2.0 * m);
  if (is_variant("no m")) return sum / 2;
  if (is_variant("no half")) return sum / m;
  if (is_variant("bare sum")) return sum;
  if (is_variant("no brackets")) return sum / 2 * m;
  if (is_variant("whole numbers")) return 1 / (2 * m) * sum;
  return 0.5 / m * sum;
}

}  // namespace lanefit::exercise
