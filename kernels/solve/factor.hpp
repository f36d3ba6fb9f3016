// The first half of least squares: the rank, and the R factor that turns
// fitting into back-substitution.
#pragma once

#include <cstddef>
#include <vector>

#include "lanefit/least_squares.hpp"
#include "solve/cholesky.hpp"
#include "solve/standardized_data.hpp"

namespace lanefit {

// A rank-revealing QR factorization, without Q:
//
//   [basis  dependent] = Q·R·[I  coefficients]
//
// Every feature is centered and divided by its norm, which makes the rank
// independent of units and offsets.
struct Factorization {
  std::vector<std::size_t> basis;      // linearly independent features
  std::vector<std::size_t> dependent;  // linear combinations of those
  std::vector<std::size_t> constant;

  RFactor r;  // RᵀR is the basis's Gram matrix
  std::vector<double>
      target;  // Qᵀy: the basis's best weights u solve R·u = Qᵀy
  Matrix coefficients;  // row k makes dependent[k] from the basis
  bool by_cholesky = false;
};

// The Gram matrix is the fast method for R, but it loses twice as many digits
// as the condition number has. Beyond `max_condition`, it is not used. The
// default leaves five or six digits, which each iteration of refinement adds
// again.
Factorization factorize_features(const StandardizedData& data,
                                 double max_condition = 1e5);

std::vector<Dependency> list_dependencies(const Factorization& factor);

// The R factor with a column for every feature, in the features' order:
// rank×n.
Matrix expand_r_factor(const Factorization& factor);

// The second half, in least_squares.cpp. These models are of the scaled
// columns.
Model compute_unrefined_model(const StandardizedData& data,
                              const Factorization& factor);
Model compute_best_model(const StandardizedData& data,
                         const Factorization& factor);
Model unscale_model(const StandardizedData& data, Model model);
LeastSquares make_result(const StandardizedData& data,
                         const Factorization& factor, Model model);

}  // namespace lanefit
