#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

Model unscale(const Model& scaled, Values mu, Values sigma) {
  Model original = scaled;
  for (size_t j = 0; j < scaled.w.size(); ++j) {
    original.w[j] = scaled.w[j] / sigma[j];
    original.b -= original.w[j] * mu[j];
  }
  return original;
}

}  // namespace lanefit::exercise
