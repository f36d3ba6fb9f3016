// The Hessian of the cost, which determines how descent behaves.
#pragma once

#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit {

struct Curvature {
  // The n+1 eigenvalues of the Hessian AᵀA/m in ascending order, where A is x
  // with a column of ones for b.
  std::vector<double> eigenvalues;
  // Row k is the unit eigenvector of eigenvalue k: n weights, then b.
  Matrix directions;
  double largest_stable_rate = 0.0;  // 2/λmax; any larger alpha diverges
  double condition_number = 0.0;     // λmax/λmin; infinite if λmin is 0
  double minimum_cost = 0.0;         // J at the least-squares solution
};

// Takes O(mn² + n³) time.
Curvature curvature(MatrixView x, Values y);

}  // namespace lanefit
