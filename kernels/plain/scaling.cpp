// The three ways to scale a feature, written the way the formulas read.

#include <algorithm>
#include <cmath>

#include "lanefit/plain.hpp"

namespace lanefit::plain {
namespace {

// [scale-formulas]
double scale_value(double x, const ColumnSummary& column, Scaling scaling) {
  if (column.min == column.max) return 0.0;  // a constant column
  if (scaling == Scaling::by_max) {
    return x / std::max(std::abs(column.min), std::abs(column.max));
  }
  if (scaling == Scaling::mean_normalization) {
    return (x - column.mean) / (column.max - column.min);
  }
  return (x - column.mean) / column.deviation;  // the z-score
}
// [/scale-formulas]

}  // namespace

ColumnSummary summarize(MatrixView x, std::size_t j) {
  const auto m = static_cast<double>(x.rows);
  ColumnSummary column{.min = x(0, j), .max = x(0, j)};
  double sum = 0.0;
  for (std::size_t i = 0; i < x.rows; ++i) {
    column.min = std::min(column.min, x(i, j));
    column.max = std::max(column.max, x(i, j));
    sum += x(i, j);
  }
  column.mean = sum / m;

  double squares = 0.0;
  for (std::size_t i = 0; i < x.rows; ++i) {
    squares += (x(i, j) - column.mean) * (x(i, j) - column.mean);
  }
  column.deviation = std::sqrt(squares / m);
  return column;
}

Matrix scale_columns(MatrixView x, Scaling scaling) {
  std::vector<ColumnSummary> columns(x.cols);
  for (std::size_t j = 0; j < x.cols; ++j) {
    columns[j] = summarize(x, j);
  }
  Matrix result(x.rows, x.cols);
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < x.cols; ++j) {
      result(i, j) = scale_value(x(i, j), columns[j], scaling);
    }
  }
  return result;
}

}  // namespace lanefit::plain
