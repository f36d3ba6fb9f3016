// The linear model, its cost and its gradient. x is m×n, y has m values and
// w has n. Other shapes, or no data, throw std::invalid_argument.
#pragma once

#include <span>
#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit {

// [model]
// f(x) = w·x + b
struct Model {
  std::vector<double> w;  // one weight for each feature
  double b = 0.0;         // the intercept
};
// [/model]

struct Gradient {
  std::vector<double> dw;  // ∂J/∂w
  double db = 0.0;         // ∂J/∂b
  double cost = 0.0;       // J, computed in the same pass
};

// f(x⁽ⁱ⁾) for each row.
std::vector<double> predict(MatrixView x, const Model& model);
void predict(MatrixView x, const Model& model, std::span<double> out);

// J = Σe² / 2m, where e = f(x⁽ⁱ⁾) − y⁽ⁱ⁾.
double cost(MatrixView x, Values y, const Model& model);

// J and its partial derivatives, in one pass over x.
Gradient gradient(MatrixView x, Values y, const Model& model);

}  // namespace lanefit
