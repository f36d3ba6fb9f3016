#include "variant.hpp"

namespace lanefit::exercise {

Model unscale(const Model& scaled, Values mu, Values sigma) {
  Model model = scaled;
  double shift = 0.0;
  for (size_t j = is_variant("j from 1") ? 1 : 0; j < mu.size(); ++j) {
    model.w[j] *= is_variant("times sigma") ? sigma[j] : 1.0 / sigma[j];
    shift += mu[j] * (is_variant("old weights") ? scaled.w[j] : model.w[j]);
  }
  if (!is_variant("no b")) model.b += is_variant("plus") ? shift : -shift;
  return model;
}

}  // namespace lanefit::exercise
