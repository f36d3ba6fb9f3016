// Checks on arguments. Each throws std::invalid_argument, beginning with the
// name of the function that the user called.
#pragma once

#include <cstddef>
#include <string>

#include "lanefit/matrix.hpp"

namespace lanefit {

[[noreturn]] void throw_invalid_argument(const char* caller,
                                         const std::string& reason);
[[noreturn]] void throw_length_mismatch(const char* caller, std::size_t first,
                                        std::size_t second);
[[noreturn]] void throw_shape_mismatch(const char* caller,
                                       const MatrixView& x, const char* name,
                                       std::size_t size);

// Inline, because on small data a call would cost as much as the work.
inline void require_same_length(const char* caller, std::size_t first,
                                std::size_t second) {
  if (first != second) throw_length_mismatch(caller, first, second);
}

// x must have data, and the vector called `name` must have `expected_size`
// values.
inline void require_shape(const char* caller, const MatrixView& x,
                          const char* name, std::size_t size,
                          std::size_t expected_size) {
  if (size != expected_size || x.rows == 0 || x.cols == 0) {
    throw_shape_mismatch(caller, x, name, size);
  }
}

void require_data(const char* caller, const MatrixView& x);
void require_positive(const char* caller, const char* name, double value);
void require_not_negative(const char* caller, const char* name, double value);

// A scalar scan. Where speed matters, call it only once a result has shown
// that something is wrong.
void require_finite(const char* caller, const char* name, MatrixView values);

inline MatrixView view_as_column(Values values) {
  return {values.data(), values.size(), 1};
}

}  // namespace lanefit
