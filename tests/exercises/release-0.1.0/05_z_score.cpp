#include "kit/checker/exercise.hpp"

namespace lanefit::exercise {

std::vector<double> z_scores(Values train, Values test) {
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
}

}  // namespace lanefit::exercise
