#include "variant.hpp"

namespace lanefit::exercise {

std::vector<double> polynomial_features(Values x, size_t degree) {
  std::vector<double> table;
  if (is_variant("push_back")) table.resize(x.size() * degree);
  if (is_variant("by columns")) {
    for (size_t k = 1; k <= degree; ++k) {
      for (const double value : x)
        table.push_back(std::pow(value, k));
    }
    return table;
  }
  const size_t first = is_variant("from 0") ? 0 : 1;
  const size_t end = is_variant("below degree") ? degree : first + degree;
  for (const double value : x) {
    double squared = value;
    for (size_t k = first; k < end; ++k, squared *= squared) {
      table.push_back(is_variant("squaring") ? squared : std::pow(value, k));
    }
  }
  return table;
}

}  // namespace lanefit::exercise
