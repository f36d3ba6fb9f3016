#include "lanefit/features.hpp"

#include <cmath>

#include "runtime/checks.hpp"

namespace lanefit {
namespace {

template <class Formula>
std::vector<double> make_column(const char* caller, std::size_t rows,
                                const Formula& formula) {
  std::vector<double> values(rows);
  for (std::size_t i = 0; i < rows; ++i) {
    values[i] = formula(i);
  }
  require_finite(caller, "the result", view_as_column(values));
  return values;
}

}  // namespace

std::vector<double> column(MatrixView x, std::size_t j) {
  if (j >= x.cols) {
    throw_invalid_argument(
        "column", "there is no column " + std::to_string(j) + " among " +
                      std::to_string(x.cols) + " (counting from 0)");
  }
  std::vector<double> values(x.rows);
  for (std::size_t i = 0; i < x.rows; ++i) {
    values[i] = x(i, j);
  }
  return values;
}

Matrix from_columns(const std::vector<Values>& columns) {
  Matrix x(columns.empty() ? 0 : columns.front().size(), columns.size());
  for (const Values values : columns) {
    require_same_length("from_columns", x.rows(), values.size());
  }
  for (std::size_t i = 0; i < x.rows(); ++i) {
    for (std::size_t j = 0; j < x.cols(); ++j) {
      x(i, j) = columns[j][i];
    }
  }
  return x;
}

std::vector<double> product(Values a, Values b) {
  require_same_length("product", a.size(), b.size());
  return make_column("product", a.size(),
                     [&](auto i) { return a[i] * b[i]; });
}

std::vector<double> ratio(Values a, Values b) {
  require_same_length("ratio", a.size(), b.size());
  return make_column("ratio", a.size(), [&](auto i) { return a[i] / b[i]; });
}

std::vector<double> power(Values a, int exponent) {
  return make_column("power", a.size(),
                     [&](auto i) { return std::pow(a[i], exponent); });
}

std::vector<double> square_root(Values a) {
  return make_column("square_root", a.size(),
                     [&](auto i) { return std::sqrt(a[i]); });
}

// [polynomial]
Matrix polynomial(Values a, int degree) {
  if (degree < 1)
    throw_invalid_argument("polynomial", "the degree must be 1 or more");
  Matrix x(a.size(), degree);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (int k = 1; k <= degree; ++k) {
      // pow rounds once; multiplying up would round k − 1 times.
      x(i, k - 1) = std::pow(a[i], k);
    }
  }
  require_finite("polynomial", "the result", x);
  return x;
}
// [/polynomial]

}  // namespace lanefit
