#include <numeric>

#include "variant.hpp"

namespace lanefit::exercise {

std::vector<double> z_scores(Values train, Values test) {
  std::vector<double> rows;
  if (!is_variant("fit on test")) rows.assign(train.begin(), train.end());
  if (is_variant("fit on test") || is_variant("fit on both")) {
    for (const double x : test)
      rows.push_back(x);
  }
  // Welford's running mean and sum of squares.
  double m = 0.0, mu = 0.0, squares = 0.0;
  for (const double x : rows) {
    const double delta = x - mu;
    mu += delta / ++m;
    squares += delta * (x - mu);
  }
  if (is_variant("accumulate from 0")) {
    mu = std::accumulate(rows.begin(), rows.end(), 0) / m;
    squares = 0.0;
    for (const double x : rows)
      squares += (x - mu) * (x - mu);
  }
  if (is_variant("m - 1") || is_variant("m - 1, unguarded")) m -= 1.0;
  if (is_variant("no m")) m = 1.0;
  const double sigma =
      is_variant("no root") ? squares / m : std::sqrt(squares / m);
  const bool guarded =
      !is_variant("unguarded") && !is_variant("m - 1, unguarded");
  std::vector<double> z(test.size());
  for (size_t i = 0; i < z.size(); ++i) {
    if (is_variant("abs") && std::abs(static_cast<int>(sigma)) < 1e-9)
      continue;
    if (!guarded || sigma > 0.0) z[i] = (test[i] - mu) / sigma;
  }
  if (is_variant("push_back")) z.insert(z.begin(), test.size(), 0.0);
  return z;
}

}  // namespace lanefit::exercise
