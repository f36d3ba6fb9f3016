// Ordinary least squares (OLS), by a direct method.
#pragma once

#include <cstddef>
#include <optional>

#include "lanefit/dependencies.hpp"
#include "lanefit/matrix.hpp"
#include "lanefit/model.hpp"

namespace lanefit {

struct LeastSquares {
  Model model;
  std::size_t rank = 0;  // independent features; the intercept is not counted
  Dependencies dependencies;  // n − rank of them, by column
};

struct LeastSquaresOptions {
  bool intercept = true;
};

// The model of minimum cost. Its rank and fitted values do not depend on the
// columns' units or offsets. Where the solution is not unique, it is the one
// with minimum Σwⱼ². Well-conditioned data give 12 correct digits or more in
// every weight. NaN or infinity throws std::invalid_argument naming the row
// and column.
LeastSquares least_squares(MatrixView x, Values y,
                           const LeastSquaresOptions& options = {});

// The textbook's (XᵀX)⁻¹Xᵀy, for teaching: it squares the condition number.
// Empty when XᵀX has no inverse.
std::optional<Model> normal_equation(MatrixView x, Values y);

}  // namespace lanefit
