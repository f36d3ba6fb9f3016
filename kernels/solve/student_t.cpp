#include <algorithm>
#include <cmath>
#include <unsupported/Eigen/SpecialFunctions>

#include "lanefit/uncertainty.hpp"
#include "runtime/checks.hpp"

namespace lanefit {

std::optional<double> t_multiplier(std::size_t degrees_of_freedom,
                                   double confidence) {
  if (!(confidence > 0 && confidence < 1)) {
    throw_invalid_argument("t_multiplier",
                           "confidence must be between 0 and 1");
  }
  if (degrees_of_freedom == 0) return std::nullopt;
  // Beyond this, t changes less than the incomplete beta function's rounding.
  const double v = std::min(static_cast<double>(degrees_of_freedom), 1e8);
  // The probability that Student's t is further than `t` from zero.
  const auto compute_tail_probability = [v](double t) {
    return Eigen::numext::betainc(v / 2, 0.5, v / (v + t * t));
  };

  double low = 1e-20, high = 1e20;
  for (int iteration = 0; iteration < 64; ++iteration) {
    const double middle = std::sqrt(low * high);
    (compute_tail_probability(middle) > 1 - confidence ? low : high) = middle;
  }
  return high;
}

}  // namespace lanefit
