// Synthetic inputs, the same on every run.
#pragma once

#include <random>
#include <string>

#include "tools/check/catalogue/catalogue.hpp"

namespace lanefit::checker {

class SampleGenerator {
 public:
  // Short lists hold integers and halves, for checking by hand. Longer
  // ones hold tenths, which expose a float. None holds 0 or ±1: those hide a
  // forgotten term or factor.
  Argument make_list(const std::string& name, size_t count);
  Argument make_matrix(const std::string& name, size_t rows, size_t cols);

  // x is m×n; with y, w and b.
  Input make_regression(size_t m, size_t n);
  // m rows of a and b, and a tile c of three rows by three vectors.
  Input make_tile(size_t m, size_t lanes);

 private:
  size_t next_index_ = 0;
  std::mt19937 random_;
};

inline Argument make_scalar(const std::string& name, double value) {
  return {.name = name, .values = {value}, .is_scalar = true};
}

// Odd, and beyond the sizes that a fixed buffer or a block is likely to have.
inline constexpr size_t large_size = 1031;

// A large input counts towards naming a mistake only if all others are right.
inline Input mark_large(Input input) {
  input.is_edge_case = true;
  return input;
}

// The same inputs again at unaligned addresses. If only those crash, the
// cause is the alignment and not the values.
Inputs add_unaligned_copies(const Inputs& aligned);

// Regressions from 1×1 upwards.
Inputs make_regression_inputs(size_t lanes);

}  // namespace lanefit::checker
