// Ill-conditioned problems whose answers are known exactly. All their numbers
// are integers below 2⁵³, so that the data are exact.

#include <numeric>

#include "support.hpp"

namespace {

// Every weight and the intercept must have 14 correct digits.
void check_exact_solution(const Matrix& x, const Doubles& y,
                          const Model& truth) {
  for_each_target([&] {
    const LeastSquares fit = least_squares(x, y);
    REQUIRE(fit.rank == x.cols());
    CHECK_THAT(fit.model.b, WithinRel(truth.b, 1e-14));
    for (std::size_t j = 0; j < x.cols(); ++j) {
      CHECK_THAT(fit.model.w[j], WithinRel(truth.w[j], 1e-14));
    }
  });
}

Doubles make_random_integers(std::size_t count, double size,
                             std::uint64_t seed) {
  Doubles values = make_random_values(count, seed);
  for (double& value : values) {
    value = std::copysign(std::floor(std::abs(value) * size) + 1, value);
  }
  return values;
}

}  // namespace

TEST_CASE("a polynomial is recovered despite large residuals") {
  for (int degree = 2; degree <= 9; ++degree) {
    CAPTURE(degree);
    Doubles t(21);
    std::iota(t.begin(), t.end(), 0.0);
    const Matrix x = polynomial(t, degree);
    const Model truth{.w = make_random_integers(degree, 9, degree), .b = 3};
    Doubles y = plain::predict(x, truth);
    // Binomial coefficients with alternating signs take a difference of order
    // degree + 1, which is 0 for every column. So they are pure residual.
    double residual = 1000;
    for (int i = 0; i <= degree + 1; ++i) {
      y[i + 5] += residual;
      residual = -residual * (degree + 1 - i) / (i + 1);
    }
    check_exact_solution(x, y, truth);
  }
}

TEST_CASE("near-duplicates far from zero get their exact weights") {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    // Each column is a shared one, up to a million times its own part.
    const std::size_t n = 1 + seed, pairs = 50 * seed;
    const Doubles shared =
        make_random_integers(pairs, std::pow(10, seed / 2 + 1), seed);
    const Doubles own = make_random_integers(pairs * n, 10, seed + 100);
    Matrix x(2 * pairs, n);
    for (std::size_t i = 0; i < x.rows(); ++i) {
      for (std::size_t j = 0; j < n; ++j) {
        x(i, j) = 1e9 + shared[i % pairs] + own[i % pairs * n + j];
      }
    }
    const Model truth{.w = make_random_integers(n, 9, seed + 200), .b = -7e9};
    Doubles y = plain::predict(x, truth);
    // Each row occurs twice, with opposite residuals that no model can fit.
    const Doubles residuals = make_random_integers(pairs, 1000, seed + 300);
    for (std::size_t i = 0; i < pairs; ++i) {
      y[i] += residuals[i];
      y[i + pairs] -= residuals[i];
    }
    check_exact_solution(x, y, truth);
  }
}

TEST_CASE(
    "the mean and deviation of consecutive numbers are exact at any offset") {
  for (const double offset : {0.0, 1e7, 1e12, 1e15}) {
    for (const std::size_t count : {3, 1'001, 100'001}) {
      Doubles values(count);
      std::iota(values.begin(), values.end(), offset);
      const auto m = static_cast<double>(count);
      for_each_target([&] {
        CAPTURE(offset, count);
        const ColumnSummary summary = summarize(values);
        CHECK_THAT(summary.mean, WithinRel(offset + (m - 1) / 2, 1e-15));
        CHECK_THAT(summary.deviation,
                   WithinRel(std::sqrt((m * m - 1) / 12), 1e-15));
      });
    }
  }
}
