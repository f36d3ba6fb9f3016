// Feature engineering: new columns made from old ones. A result that is not
// finite (a ratio to zero, the root of a negative number, an overflow) throws
// std::invalid_argument naming the row.
#pragma once

#include <cstddef>
#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit {

std::vector<double> column(MatrixView x, std::size_t j);
Matrix from_columns(const std::vector<Values>& columns);

std::vector<double> product(Values a, Values b);
std::vector<double> ratio(Values a, Values b);
std::vector<double> power(Values a, int exponent);
std::vector<double> square_root(Values a);

// The columns a, a², … up to a to the power `degree`. Powers of a column far
// from zero are nearly alike once rounded, so center such a column first.
Matrix polynomial(Values a, int degree);

}  // namespace lanefit
