// The eigenvalues and eigenvectors of TᵀT, with high relative accuracy.
#pragma once

#include <Eigen/Core>

namespace lanefit {

struct Eigenpairs {
  Eigen::VectorXd values;   // ascending
  Eigen::MatrixXd vectors;  // column k belongs to values[k]
};

// T must have full rank. Each column beyond its rows gives an eigenvalue of
// exactly 0.
Eigenpairs compute_eigenpairs(const Eigen::MatrixXd& t);

}  // namespace lanefit
