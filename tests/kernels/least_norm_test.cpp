#include "support.hpp"

// Weights of the form Zᵀα, where Z is x less its means, have the least norm
// of all that fit. Here a few large columns span the rows, so those weights
// are well conditioned, and the small columns must not disturb them.
TEST_CASE("wide data get the weights of least norm, in any units") {
  constexpr std::size_t m = 6, n = 20;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    const Doubles draws = make_random_values(m * n + 2 * n + m, seed);
    Matrix z(m, n, 0.0), x(m, n);
    Doubles expected(n);
    for (std::size_t j = 0; j < n; ++j) {
      const int exponent = j + m >= n
                               ? 18 + static_cast<int>(j % 4)
                               : static_cast<int>(25 * draws[m * n + j]) - 15;
      // Whole multiples of 2^exponent, so that an offset rounds nothing.
      const double offset = std::ldexp(
          1.0, std::min(33, exponent + 25 +
                                static_cast<int>(25 * draws[m * n + n + j])));
      for (std::size_t i = 0; i + 1 < m; ++i) {
        z(i, j) = std::ldexp(std::round(500 * draws[i * n + j]), exponent);
        z(m - 1, j) -= z(i, j);
      }
      for (std::size_t i = 0; i < m; ++i) {
        x(i, j) = z(i, j) + offset;
        expected[j] += std::ldexp(draws[m * n + 2 * n + i], -60) * z(i, j);
      }
    }
    const Doubles y = plain::predict(z, {.w = expected});
    const double norm = std::sqrt(dot(expected, expected));
    // `uncertainty` takes the pivoted QR, and `least_squares` XXᵀ.
    CHECK(get_max_difference(uncertainty(x, y).fit.model.w, expected) <
          1e-11 * norm);
    CHECK(get_max_difference(least_squares(x, y).model.w, expected) <
          1e-11 * norm);
  }
}
