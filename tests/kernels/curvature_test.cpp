#include <algorithm>
#include <bit>
#include <numeric>

#include "support.hpp"

namespace {

// Entry (i, j) of a Hadamard matrix. Over a power of two of rows, its columns
// are orthogonal, and all but column 0 have mean 0.
double get_hadamard_entry(std::size_t i, std::size_t j) {
  return std::popcount(i & j) % 2 == 0 ? 1.0 : -1.0;
}

void check_eigenvalues(const Matrix& x, const Doubles& expected,
                       double tolerance) {
  for_each_target([&] {
    const Doubles actual =
        curvature(x, make_random_values(x.rows(), 1)).eigenvalues;
    REQUIRE(actual.size() == expected.size());
    for (std::size_t k = 0; k < actual.size(); ++k) {
      CAPTURE(k);
      CHECK_THAT(actual[k], WithinRel(expected[k], tolerance));
    }
  });
}

}  // namespace

TEST_CASE("curvature is the second derivative along each direction") {
  const Problem p(60, 4);
  const Curvature result = curvature(p.x, p.y);
  const Model best = least_squares(p.x, p.y).model;
  for (std::size_t k = 0; k < 5; ++k) {
    Model moved = best;
    update(moved.w, -1, result.directions.row(k).first(4));
    moved.b += result.directions(k, 4);
    CHECK_THAT(cost(p.x, p.y, moved) - result.minimum_cost,
               WithinRel(result.eigenvalues[k] / 2, 1e-12));
  }
  const Curvature singular = curvature(lab_x, lab_y);
  CHECK_THAT(singular.largest_stable_rate, WithinAbs(8.377e-7, 1e-10));
  CHECK(std::isinf(singular.condition_number));

  // For one feature the two eigenvalues multiply to its variance.
  const Curvature ill_conditioned =
      curvature(Matrix{{1e9 - 1}, {1e9 + 1}}, Doubles{0, 1});
  CHECK_THAT(ill_conditioned.condition_number, WithinRel(1e36, 1e-9));
}

TEST_CASE("every eigenvalue is right on the unscaled powers of a size") {
  Doubles sizes(36);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    sizes[i] = 500 + 100 * static_cast<double>(i);
  }
  // From the exact AᵀA/m, by bisection in rational arithmetic.
  check_eigenvalues(
      polynomial(sizes, 5),
      {0.0007456087746468, 2928.818205947, 18751461148.95, 5.42691881114e+17,
       8.986024712102e+25, 1.210866921589e+35},
      1e-10);
}

TEST_CASE("every eigenvalue is right on columns far from zero") {
  // AᵀA/m is diag(1, 1, 1, 0) + vvᵀ, with v = (c, c, c, 1). That has 1 twice,
  // and two more eigenvalues whose product is 1 and whose sum is 3c² + 2.
  constexpr double c = 1e9, largest = 3 * c * c + 2;
  Matrix x(64, 3);
  for (std::size_t k = 0; k < x.values().size(); ++k) {
    x.values()[k] = c + get_hadamard_entry(k / 3, k % 3 + 1);
  }
  check_eigenvalues(x, {1 / largest, 1, 1, largest}, 1e-10);
}

TEST_CASE(
    "a duplicate column gives one zero eigenvalue, and the small ones "
    "survive") {
  const Doubles sizes{1e-9, 1e12, 1e3, 0, 1e12};
  Matrix x(16, 5);
  for (std::size_t k = 0; k < x.values().size(); ++k) {
    const std::size_t j = k % 5;
    x.values()[k] = sizes[j] * get_hadamard_entry(k / 5, j == 4 ? 2 : j + 1);
  }
  check_eigenvalues(x, {0, 0, 1e-18, 1, 1e6, 2e24}, 1e-10);
}

TEST_CASE(
    "in any units, the eigenvalues are sorted and have the right product") {
  // Scaling a column by s multiplies the determinant by s².
  const auto compute_log_product = [](const Doubles& values) {
    return std::accumulate(
        values.begin(), values.end(), 0.0,
        [](double sum, double value) { return sum + std::log(value); });
  };
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    CAPTURE(seed);
    const Problem p(100, seed, seed);
    Doubles units = make_random_values(seed, seed + 50);
    for (double& unit : units) {
      unit = std::pow(10.0, (seed % 2 == 0 ? 30 : 2.7) * unit);
    }
    Matrix x(p.x);
    for (std::size_t k = 0; k < x.values().size(); ++k) {
      x.values()[k] *= units[k % seed];
    }
    const Doubles actual = curvature(x, p.y).eigenvalues;
    CHECK(std::is_sorted(actual.begin(), actual.end()));
    CHECK_THAT(
        compute_log_product(actual),
        WithinAbs(compute_log_product(curvature(p.x, p.y).eigenvalues) +
                      2 * compute_log_product(units),
                  1e-9));
  }
}
