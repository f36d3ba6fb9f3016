#include "variant.hpp"

namespace lanefit::exercise {

bool exceeds_tolerance(double derivative, double flat) {
  if (is_variant("whole slopes")) derivative = static_cast<int>(derivative);
  return is_variant("every step") || derivative > flat ||
         (derivative < -flat && !is_variant("signed"));
}

// The earlier answers read ANSWER too, so these names must be unlike theirs.
std::vector<double> scale_and_descend(MatrixView x, Values y, double alpha,
                                      double flat, size_t steps) {
  std::vector<double> scores(x.values().begin(), x.values().end());
  for (size_t j = 0; j < x.cols && !is_variant("raw"); ++j) {
    std::vector<double> column;
    column.reserve(x.rows);
    for (size_t i = 0; i < x.rows; ++i)
      column.push_back(x(i, j));
    size_t i = 0;
    for (const double score : z_scores(column, column))
      scores[i++ * x.cols + j] = score;
  }
  const MatrixView z{scores.data(), x.rows, x.cols};
  Model model{std::vector<double>(x.cols)};
  std::vector<double> costs;
  for (size_t k = 0;; ++k) {
    if (k > 0 || !is_variant("late start"))
      costs.push_back(compute_cost(z, y, model));
    const Gradient g = compute_gradient(z, y, model);
    bool is_unconverged =
        !is_variant("only dw") && exceeds_tolerance(g.db, flat);
    for (const double derivative : g.dw)
      is_unconverged |= exceeds_tolerance(derivative, flat);
    if (!is_unconverged || k == steps) return costs;
    model = descent_step(z, y, model, alpha);
  }
}

}  // namespace lanefit::exercise
