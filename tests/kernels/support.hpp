#pragma once

#include <cmath>
#include <cstdint>
#include <lanefit/lanefit.hpp>
#include <lanefit/plain.hpp>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"

using namespace lanefit;
using Doubles = std::vector<double>;

template <class Test>
void for_each_target(const Test& test) {
  struct TargetGuard {
    ~TargetGuard() { set_simd_target(simd_targets().front()); }
  } const guard;
  for (const std::string& target : simd_targets()) {
    set_simd_target(target);
    CAPTURE(target);
    test();
  }
}

// Seeded values in [−1, 1).
inline Doubles make_random_values(std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Doubles values(count);
  for (double& value : values) {
    value = static_cast<double>(random() >> 11) * 0x1p-52 - 1;
  }
  return values;
}

// A noisy linear problem. x starts `offset` doubles into its allocation and
// ends with it, so that AddressSanitizer sees any read past the end.
struct Problem {
  Problem(std::size_t m, std::size_t n, std::uint64_t seed = 1,
          std::size_t offset = 1)
      : storage(make_random_values(m * n + offset, seed)),
        x{storage.data() + offset, m, n},
        truth{.w = make_random_values(n, seed + 1000), .b = 0.5},
        initial{.w = make_random_values(n, seed + 2000), .b = -0.25},
        y(plain::predict(x, truth)) {
    plain::update(y, 0.1, make_random_values(m, seed + 3000));
  }
  Problem(const Problem&) = delete;

  Doubles storage;
  MatrixView x;
  Model truth;
  Model initial;
  Doubles y;
};

// NaN if any difference is, so that NaN never compares as close.
inline double get_max_difference(Values a, Values b) {
  REQUIRE(a.size() == b.size());
  double largest = 0.0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double difference = std::abs(a[i] - b[i]);
    if (std::isnan(difference)) return difference;
    largest = std::max(largest, difference);
  }
  return largest;
}

inline const Matrix lab_x{
    {2104, 5, 1, 45}, {1416, 3, 2, 40}, {852, 2, 1, 35}};
inline const Doubles lab_y{460, 232, 178};
