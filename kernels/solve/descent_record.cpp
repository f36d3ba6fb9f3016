#include "solve/descent_record.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lanefit/vectors.hpp"
#include "runtime/checks.hpp"

namespace lanefit {

Model get_initial_model(const char* caller, MatrixView x, Values y,
                        const std::optional<Model>& start) {
  require_shape(caller, x, "y", y.size(), x.rows);
  if (!start) return {.w = std::vector<double>(x.cols)};
  require_shape(caller, x, "the starting w", start->w.size(), x.cols);
  return *start;
}

DescentRecord::DescentRecord(const char* caller, MatrixView x, Values y,
                             Model start, double initial)
    : descent_{.model = std::move(start)} {
  const double mean_square = dot(y, y) / static_cast<double>(x.rows);
  if (!std::isfinite(initial + mean_square)) {
    require_finite(caller, "x", x);
    require_finite(caller, "y", view_as_column(y));
    throw_invalid_argument(
        caller,
        "the starting cost is not finite; check the starting model, or "
        "give y in larger units");
  }
  descent_.initial_cost = descent_.final_cost = lowest_cost_ = initial;

  using Limits = std::numeric_limits<double>;
  // An error is a difference of numbers the size of y and b, each rounded
  // in many steps; 64 roundings is a generous allowance.
  error_noise_ = 64 * Limits::epsilon() *
                 (std::sqrt(mean_square) + std::abs(descent_.model.b));
  // High enough to show a learner the divergence, and long before overflow.
  divergence_threshold_ =
      std::min(1e30 * (initial + mean_square), Limits::max());
}

double DescentRecord::estimate_cost_noise(double cost) const {
  // The rounding of a long sum, then that of squaring (e + noise).
  return 1e-12 * cost + error_noise_ * (std::sqrt(2 * cost) + error_noise_);
}

}  // namespace lanefit
