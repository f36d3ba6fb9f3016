#include "runtime/checks.hpp"

#include <cmath>
#include <stdexcept>

namespace lanefit {
namespace {

using std::to_string;

std::string format_shape(const MatrixView& x) {
  return to_string(x.rows) + "x" + to_string(x.cols);
}

}  // namespace

void throw_invalid_argument(const char* caller, const std::string& reason) {
  throw std::invalid_argument(caller + (": " + reason));
}

void throw_length_mismatch(const char* caller, std::size_t first,
                           std::size_t second) {
  throw_invalid_argument(caller, "the shapes (" + to_string(first) +
                                     ",) and (" + to_string(second) +
                                     ",) do not match");
}

void throw_shape_mismatch(const char* caller, const MatrixView& x,
                          const char* name, std::size_t size) {
  const bool empty = x.rows == 0 || x.cols == 0;
  throw_invalid_argument(caller, (empty ? "no data: x is " : "x is ") +
                                     format_shape(x) +
                                     (empty ? " and " : " but ") + name +
                                     " has length " + to_string(size));
}

void require_data(const char* caller, const MatrixView& x) {
  if (x.rows == 0 || x.cols == 0)
    throw_invalid_argument(caller, "no data: x is " + format_shape(x));
}

void require_positive(const char* caller, const char* name, double value) {
  if (!std::isfinite(value) || value <= 0) {
    throw_invalid_argument(
        caller, std::string(name) + " must be a finite number above 0");
  }
}

void require_not_negative(const char* caller, const char* name,
                          double value) {
  if (!std::isfinite(value) || value < 0) {
    throw_invalid_argument(
        caller, std::string(name) + " must be a finite number, 0 or more");
  }
}

void require_finite(const char* caller, const char* name, MatrixView values) {
  for (std::size_t i = 0; i < values.rows; ++i) {
    for (std::size_t j = 0; j < values.cols; ++j) {
      if (std::isfinite(values(i, j))) continue;
      const char* description = std::isnan(values(i, j)) ? "NaN" : "infinity";
      throw_invalid_argument(caller, std::string(name) + " has " +
                                         description + " at row " +
                                         to_string(i) + ", column " +
                                         to_string(j) + " (counting from 0)");
    }
  }
}

}  // namespace lanefit
