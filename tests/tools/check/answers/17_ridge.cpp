#include "variant.hpp"

namespace lanefit::exercise {

Gradient ridge_gradient(MatrixView x, Values y, const Model& model,
                        double lambda) {
  Gradient g = compute_gradient(x, y, model);
  if (is_variant("no penalty")) return g;
  double rate = is_variant("whole lambda") ? lambda : lambda / x.rows;
  if (is_variant("half")) rate /= 2;
  if (is_variant("reward")) rate = -rate;
  for (size_t j = 0; j < x.cols; ++j)
    g.dw[j] += rate * std::pow(model.w[j], is_variant("w squared") ? 2 : 1);
  if (is_variant("b too")) g.db += rate * model.b;
  return g;
}

}  // namespace lanefit::exercise
