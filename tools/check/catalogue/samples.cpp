#include "tools/check/catalogue/samples.hpp"

#include <array>

namespace lanefit::checker {

Argument SampleGenerator::make_list(const std::string& name, size_t count) {
  constexpr std::array simple_values{2.0, -3.0, 4.0, 0.5,  5.0, -2.0,
                                     3.0, 1.5,  6.0, -4.0, 2.5};
  Argument argument{.name = name, .values = Numbers(count)};
  for (double& value : argument.values) {
    if (count <= 8) {
      value = simple_values[next_index_++ % simple_values.size()];
    } else {
      value = static_cast<double>(11 + random_() % 29) / 10.0;
      value *= random_() % 2 == 0 ? -1.0 : 1.0;
    }
  }
  return argument;
}

Argument SampleGenerator::make_matrix(const std::string& name, size_t rows,
                                      size_t cols) {
  Argument argument = make_list(name, rows * cols);
  argument.cols = cols;
  return argument;
}

Input SampleGenerator::make_regression(size_t m, size_t n) {
  return {{make_matrix("x", m, n), make_list("y", m), make_list("w", n),
           make_scalar("b", make_list("b", 1).values[0])}};
}

Input SampleGenerator::make_tile(size_t m, size_t lanes) {
  return {{make_matrix("a", m, 3), make_matrix("b", m, 3 * lanes),
           make_matrix("c", 3, 3 * lanes)}};
}

Inputs add_unaligned_copies(const Inputs& aligned) {
  Inputs all = aligned;
  for (Input input : aligned) {
    input.is_unaligned = true;
    all.push_back(input);
  }
  return all;
}

Inputs make_regression_inputs(size_t /*lanes*/) {
  SampleGenerator samples;
  return {samples.make_regression(1, 1),
          samples.make_regression(1, 2),
          samples.make_regression(2, 1),
          samples.make_regression(2, 2),
          samples.make_regression(3, 2),
          samples.make_regression(2, 3),
          samples.make_regression(11, 9),
          mark_large(samples.make_regression(large_size, 2)),
          mark_large(samples.make_regression(2, large_size))};
}

}  // namespace lanefit::checker
