// Standard errors and diagnostics of a least-squares fit. Whatever is
// undefined is empty.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "lanefit/least_squares.hpp"

namespace lanefit {

// The sampling standard deviation of each weight. All are empty with no
// degrees of freedom, and so is that of any weight which the data do not
// determine: a constant or dependent column's, or one that it depends on.
struct StandardErrors {
  std::vector<std::optional<double>> w;
  std::optional<double> b;
};

struct Uncertainty {
  LeastSquares fit;
  // m minus the rank, and minus one for the intercept.
  std::size_t degrees_of_freedom = 0;

  // From s²(XᵀX)⁻¹, which assumes homoscedastic noise.
  StandardErrors classical;
  // HC3, which does not. Also empty for a weight that depends on a row of
  // leverage 1.
  StandardErrors robust;
  // How many times larger each weight's variance is than if its feature were
  // uncorrelated with the others. Empty where the weight is undetermined.
  std::vector<std::optional<double>> variance_inflation;

  std::vector<double> errors;  // f − y for each row
  // The hat matrix's diagonal: the weight of each row's own y in its
  // prediction. It is exactly 1 where the fit must pass through the row,
  // whatever its y.
  std::vector<double> leverages;
  // Of predicting each row from all the others. Empty if any leverage is 1.
  std::optional<double> leave_one_out_rmse;
  std::optional<double> noise;  // s = √(Σe² / degrees of freedom)

  // 1 − h by row, where h is too near 1 for a double to hold the difference.
  std::map<std::size_t, double> leverage_complements;
  // The leverage xᵀ(XᵀX)⁻¹x of a new row, from its features. Empty if the row
  // breaks a dependency among the columns: the least-squares solutions then
  // predict different values for it.
  std::function<std::optional<double>(Values features)> compute_leverage;

  // Accurate however small it is, and 0 only at a leverage of exactly 1.
  double one_minus_leverage(std::size_t i) const;
  // Row i's y minus its prediction from all the other rows. Empty at a
  // leverage of 1.
  std::optional<double> loo_residual(std::size_t i) const;
  // How far all the predictions would move without row i. About 1 is large.
  // Empty at a leverage of 1, or for a perfect fit.
  std::optional<double> cooks_distance(std::size_t i) const;
};

// Takes O(mn² + n³) time. Throws as least_squares does.
Uncertainty uncertainty(MatrixView x, Values y,
                        const LeastSquaresOptions& options = {});

// Student's t: a weight ± this many standard errors covers the truth with
// that confidence. Empty with no degrees of freedom.
std::optional<double> t_multiplier(std::size_t degrees_of_freedom,
                                   double confidence = 0.95);

}  // namespace lanefit
