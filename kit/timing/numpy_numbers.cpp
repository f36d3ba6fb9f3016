#include "kit/timing/numpy_numbers.hpp"

namespace lanefit::kit {

// [numpy-uniform]
// A double holds 53 bits: 27 come from one draw and 26 from the next.
double numpy_uniform(std::mt19937& engine) {
  const auto high = static_cast<double>(engine() >> 5);
  const auto low = static_cast<double>(engine() >> 6);
  return (high * 0x1p26 + low) / 0x1p53;
}
// [/numpy-uniform]

Matrix numpy_vectors(std::size_t length) {
  std::mt19937 engine(1);
  Matrix vectors(2, length);
  for (double& value : vectors.values()) {
    value = numpy_uniform(engine);
  }
  return vectors;
}

}  // namespace lanefit::kit
