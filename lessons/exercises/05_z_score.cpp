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
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise
