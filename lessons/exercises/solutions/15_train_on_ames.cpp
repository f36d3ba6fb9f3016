// Put Part I together, and train on the Ames houses (lessons 06 to 11).
//
// Call your own earlier answers; the checker loads them for you:
//
//   z_scores(train, test)                compute_cost(x, y, model)
//   compute_gradient(x, y, model)        descent_step(x, y, model, alpha)
//
// Z-score each column of x. Then descend on the z-scores, from a model of
// zeros. Stop after `steps` steps, or sooner: take no step from a model at
// which every slope, b's too, is between −flat and flat. Return the learning
// curve: J before the first step, and after each. The checker will draw it.
//
// Check your answer with: ./learn check train_on_ames

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

// Feature j of every example.
std::vector<double> column_of(MatrixView x, size_t j) {
  std::vector<double> column(x.rows);
  for (size_t i = 0; i < x.rows; ++i) {
    column[i] = x(i, j);
  }
  return column;
}

std::vector<double> scale_and_descend(MatrixView x, Values y, double alpha,
                                      double flat, size_t steps) {
  // Room for the z-scores: z(i, j) reads scores[i * x.cols + j].
  std::vector<double> scores(x.rows * x.cols);
  const MatrixView z{scores.data(), x.rows, x.cols};

  // Your code starts here.
  for (size_t j = 0; j < x.cols; ++j) {
    const std::vector<double> column = column_of(x, j);
    const std::vector<double> scaled = z_scores(column, column);
    for (size_t i = 0; i < x.rows; ++i) {
      scores[i * x.cols + j] = scaled[i];
    }
  }

  Model model{.w = std::vector<double>(x.cols, 0.0), .b = 0.0};
  std::vector<double> costs{compute_cost(z, y, model)};
  for (size_t k = 0; k < steps; ++k) {
    const Gradient slopes = compute_gradient(z, y, model);
    bool all_flat = std::abs(slopes.db) <= flat;
    for (const double slope : slopes.dw) {
      all_flat = all_flat && std::abs(slope) <= flat;
    }
    if (all_flat) break;
    model = descent_step(z, y, model, alpha);
    costs.push_back(compute_cost(z, y, model));
  }
  return costs;
  // Your code ends here.
}

}  // namespace lanefit::exercise
