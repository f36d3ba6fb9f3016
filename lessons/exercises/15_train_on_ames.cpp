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
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
