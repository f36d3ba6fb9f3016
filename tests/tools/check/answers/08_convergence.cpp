#include "variant.hpp"

namespace lanefit::exercise {

size_t steps_to_converge(Values history, double epsilon) {
  for (size_t k = 0; k + 1 < history.size(); ++k) {
    const double fall = history[k] - history[k + 1];
    bool has_converged = -epsilon <= fall && fall <= epsilon;
    if (is_variant("fall")) has_converged = fall <= epsilon;
    if (is_variant("rise")) has_converged = -fall <= epsilon;
    if (is_variant("abs"))
      has_converged = std::abs(static_cast<int>(fall)) <= epsilon;
    if (is_variant("strict")) has_converged = std::abs(fall) < epsilon;
    if (is_variant("cost")) has_converged = history[k + 1] <= epsilon;
    if (has_converged) return is_variant("early") ? k : k + 1;
  }
  return 0;
}

}  // namespace lanefit::exercise
