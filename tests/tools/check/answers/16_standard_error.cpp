#include <numeric>

#include "variant.hpp"

namespace lanefit::exercise {

double standard_error(Values x, Values y, double w, double b) {
  if (is_variant("abs w")) w = std::abs(w);
  const double m = x.size();
  const double sum = std::accumulate(x.begin(), x.end(), 0.0);
  double sxx = dot(x, x) - (is_variant("no mean") ? 0 : sum * sum / m);
  if (is_variant("variance")) sxx /= m;
  double s2 = 0;
  for (size_t i = 0; i < x.size(); ++i)
    s2 += std::pow(y[i] - w * x[i] - (is_variant("no b") ? 0 : b), 2);
  s2 /= is_variant("over m") ? m : is_variant("over m - 1") ? m - 1 : m - 2;
  if (is_variant("no root")) return s2 / sxx;
  if (is_variant("one root")) return s2 / std::sqrt(sxx);
  return std::sqrt(s2) / (is_variant("s") ? 1 : std::sqrt(sxx));
}

}  // namespace lanefit::exercise
