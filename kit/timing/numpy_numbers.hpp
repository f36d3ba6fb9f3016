// NumPy's random numbers, so that C++ and Python time the very same sum.
#pragma once

#include <cstddef>
#include <random>

#include "lanefit/matrix.hpp"

namespace lanefit::kit {

inline constexpr std::size_t ten_million = 10'000'000;

// The next number in [0, 1) that np.random.rand would give.
double numpy_uniform(std::mt19937& engine);

// Two rows, a and b, as after np.random.seed(1); a = np.random.rand(length);
// b = np.random.rand(length).
Matrix numpy_vectors(std::size_t length = ten_million);

}  // namespace lanefit::kit
