// Scale one feature of the test rows (lesson 10).
//
//   z = (x − μ) / σ        μ = Σx / m        σ = √(Σ(x − μ)² / m)
//
// `train` holds the feature's values in the rows that the model learns from,
// and `test` its values in the rows held back. Return the z-score of each
// value in `test`. A feature with σ = 0 tells the model nothing: give 0.
//
// Check your answer with: ./learn check z_score

#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

std::vector<double> z_scores(Values train, Values test) {
  // Your code starts here.
  const auto m = static_cast<double>(train.size());
  double sum = 0.0;
  for (const double x : train) {
    sum += x;
  }
  const double mu = sum / m;

  double squares = 0.0;
  for (const double x : train) {
    squares += (x - mu) * (x - mu);
  }
  const double sigma = std::sqrt(squares / m);

  std::vector<double> z;
  for (const double x : test) {
    z.push_back(sigma == 0.0 ? 0.0 : (x - mu) / sigma);
  }
  return z;
  // Your code ends here.
}

}  // namespace lanefit::exercise
