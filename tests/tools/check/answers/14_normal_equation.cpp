#include "variant.hpp"

namespace lanefit::exercise {

// The ones come first here, and the equations are solved by Gauss–Seidel.
Model fit_directly(MatrixView x, Values y) {
  const size_t size = x.cols + 1;
  const auto get_feature = [&](size_t i, size_t j) {
    return j == 0 ? 1.0 : x(i, j - 1);
  };
  std::vector<double> gram(size * size), v(size), theta(size);
  for (size_t i = 0; i < x.rows; ++i) {
    if (is_variant("64 rows") && i == 64) break;
    for (size_t k = 0; k < gram.size(); ++k)
      gram[k] += get_feature(i, k / size) * get_feature(i, k % size);
    for (size_t j = 0; j < size; ++j)
      v[j] += get_feature(i, j) * y[i];
  }
  for (int sweep = 0; sweep < 1000; ++sweep) {
    for (size_t j = is_variant("no ones") ? 1 : 0; j < size; ++j) {
      theta[j] +=
          (v[j] - dot({&gram[j * size], size}, theta)) / gram[j * size + j];
    }
  }
  if (is_variant("b last"))
    return {{theta.begin(), theta.end() - 1}, theta.back()};
  if (is_variant("all of theta")) return {theta, theta[0]};
  return {{theta.begin() + 1, theta.end()},
          is_variant("no b") ? 0 : theta[0]};
}

}  // namespace lanefit::exercise
