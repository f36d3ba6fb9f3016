// What makes a fit less than it seems, in words. All of it is judged by least
// squares, since it is a matter of the table and not of the solver.
#pragma once

#include "lanefit/uncertainty.hpp"
#include "tools/fit/workflow/problem.hpp"

namespace lanefit::workflow {

// Too few rows, and constant or dependent columns. A penalty settles the ties
// that these cause.
void explain_rank(const Problem& problem, const LeastSquares& exact,
                  bool penalized, Warnings& warnings);

// Features that the others all but determine.
void find_collinear_features(const Problem& problem, const Uncertainty& exact,
                             Warnings& warnings);

// Names the columns from which the target can be computed.
std::string describe_exact_fit(const Problem& problem, const Model& exact,
                               double target_deviation);

// To so many digits, but large numbers in full, since prices are read that
// way.
std::string format_rounded(double value, int digits = 3);

// A residual or an effect below this fraction of the target's σ is only
// rounding.
inline constexpr double negligible_fraction = 1e-6;

}  // namespace lanefit::workflow
