// Fits a problem, and says how far the result can be trusted.
#pragma once

#include <optional>
#include <vector>

#include "tools/fit/workflow/powers.hpp"
#include "tools/fit/workflow/solvers.hpp"

namespace lanefit::workflow {

enum class Solver { exact, descent };

struct Penalty {
  std::optional<double> lambda;  // empty for the best by leave-one-out
};

// Descent can stall in a flat valley and look settled, so it is judged by how
// far its predictions lie from those of the exact fit.
struct CheckedDescent : TunedDescent {
  Predictor predictor;
  double rmse = 0.0;
  double gap = 0.0;  // that distance, as a fraction of the target's deviation
  bool converged = false;
};

CheckedDescent check_descent(const Dataset& data, const Uncertainty& exact);

struct Fit {
  // Least squares on the features as encoded, whatever was asked for.
  Uncertainty exact;
  double exact_rmse = 0.0;
  ColumnSummary target;
  bool reproduces_target =
      false;  // with rows to spare, and no residual at all

  // The rest describes the model that was asked for, on all the usable rows.
  std::optional<CheckedDescent> descent;
  std::optional<double> ridge;  // λ
  // False with a penalty, or if descent stopped short. Least squares'
  // standard errors and leverages then say nothing about the model.
  bool is_least_squares = true;
  // False for duplicate rows or a time series, which have no standard errors
  // and no leave-one-out error.
  bool has_independent_rows = true;
  Model model;  // in original units, one weight for each of design.names
  Model encoded_model;  // the same, on the features as they were encoded
  bool plain_powers_cancel = false;  // so much that `model` loses digits
  WeightErrors standard_errors;      // of those very weights
  Predictor predictor;
  double rmse = 0.0;
  std::optional<double> r2;
  std::optional<double> cv_rmse;  // leave-one-out

  Warnings severe_warnings;  // to be dealt with before any result is believed
  Warnings warnings;
};

// Throws table::InputError for a penalty with descent.
Fit solve(const Problem& problem, Solver solver,
          std::optional<Penalty> penalty = {});

}  // namespace lanefit::workflow
