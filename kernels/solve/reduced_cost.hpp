// The cost function of m rows, rewritten on n+1.
//
// An error is its mean plus a centered part, and the two add in squares:
//
//   J = ½(μ·w + b − ȳ)² + |Xc·w − yc|² / 2m
//
// The R factor of the centered data preserves norms, so its rows can replace
// Xc and yc. A step then takes O(n²), not O(mn).
#pragma once

#include <vector>

#include "lanefit/model.hpp"
#include "solve/standardized_data.hpp"

namespace lanefit {

struct ReducedCost {
  explicit ReducedCost(const StandardizedData& data);

  void compute_gradient(const Model& model, Gradient& g) const;

  Matrix x;  // (n+1)×n and upper triangular, in the original units
  std::vector<double> y;
  std::vector<double> mean_x;
  double mean_y;
};

}  // namespace lanefit
