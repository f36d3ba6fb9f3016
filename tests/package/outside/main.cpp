#include <cmath>
#include <iostream>
#include <lanefit/lanefit.hpp>
#include <vector>

int main() {
  const lanefit::Matrix x{{0}, {1}, {2}};
  const std::vector<double> y{1, 3, 5};
  const double exact = lanefit::least_squares(x, y).model.w[0];
  const double descended = lanefit::descend(x, y).model.w[0];
  std::cout << "slopes " << exact << " and " << descended << " on "
            << lanefit::simd_target() << '\n';
  return std::abs(exact - 2) + std::abs(descended - 2) < 1e-9 ? 0 : 1;
}
