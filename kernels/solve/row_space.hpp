// Where a new row lies among the rows that were fitted.
#pragma once

#include <optional>

#include "solve/fit_state.hpp"

namespace lanefit {

class RowSpace {
 public:
  explicit RowSpace(FitState&& fitted);

  // Uncertainty::compute_leverage. Takes O(n·rank) time.
  std::optional<double> operator()(Values features) const;

 private:
  bool satisfies_dependencies(Values z, double coordinate_norm) const;

  StandardizedData data_;  // for its columns' statistics; x and y may be gone
  Factorization factor_;
};

}  // namespace lanefit
