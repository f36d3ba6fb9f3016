// least_squares skips refinement where its error estimate allows. These tests
// check that estimate on adversarial data.

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "solve/refine.hpp"
#include "solve/wide.hpp"
#include "support.hpp"

namespace {

using Perturbation = std::function<double(const Matrix& x, std::size_t i,
                                          std::size_t j, double strength)>;

// Each gives a new x(i, j), for a strength from 0 to 1.
const std::map<std::string, Perturbation> perturbations{
    {"nothing",
     [](const Matrix& x, auto i, auto j, auto) { return x(i, j); }},
    {"sorted rows",
     [](const Matrix& x, auto i, auto j, auto strength) {
       const double position =
           static_cast<double>(i) / static_cast<double>(x.rows());
       return j > 1 ? x(i, j)
                    : strength * x(i, j) + std::pow(position, 1 + 3 * j);
     }},
    {"huge offsets",
     [](const Matrix& x, auto i, auto j, auto strength) {
       return x(i, j) + std::pow(1e12, strength) / static_cast<double>(j + 1);
     }},
    {"nearly dependent",
     [](const Matrix& x, auto i, auto j, auto strength) {
       return j == 1 ? x(i, 0) + std::pow(1e-4, strength) * x(i, 1) : x(i, j);
     }},
    {"an outlier first",
     [](const Matrix& x, auto i, auto j, auto strength) {
       return i == 0 && j == 0 ? std::pow(1e14, strength) : x(i, j);
     }},
    {"a row of outliers",
     [](const Matrix& x, auto i, auto j, auto strength) {
       return i == 0 ? std::pow(1e6, strength) : x(i, j);
     }},
    {"two values",
     [](const Matrix& x, auto i, auto j, auto strength) {
       return x(i, j) > 0.9 * strength ? 0.1 : 0.7;
     }},
    {"a repeating pattern", [](const Matrix&, auto i, auto j, auto strength) {
       return std::sin(static_cast<double>(i % 64 * (j + 1)) + strength);
     }}};

// The largest relative difference in a weight or the intercept.
double get_max_relative_error(const Model& actual, const Model& exact) {
  double max_error = std::abs(actual.b / exact.b - 1);
  for (std::size_t j = 0; j < exact.w.size(); ++j) {
    max_error = std::max(max_error, std::abs(actual.w[j] / exact.w[j] - 1));
  }
  return max_error;
}

}  // namespace

TEST_CASE("where refinement is skipped, every weight has 12 digits") {
  for (const auto& perturbation : perturbations) {
    int skipped = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      const std::size_t n = std::array{2, 4, 7, 11, 18}[seed % 5];
      const Problem p(40'000 / n + seed, n, seed);
      Matrix x(p.x);
      const double strength = std::pow(static_cast<double>(seed) / 10, 3);
      for (std::size_t k = 0; k < x.values().size(); ++k) {
        x.values()[k] = perturbation.second(x, k / n, k % n, strength);
      }
      Doubles y = plain::predict(x, p.truth);
      plain::update(y, seed % 2 == 0 ? 1.0 : 1e-6,
                    make_random_values(y.size(), seed));
      for_each_target([&] {
        const StandardizedData data("test", x, y);
        const Factorization factor = factorize_features(data);
        const Model unrefined = compute_unrefined_model(data, factor);
        if (!is_accurate_unrefined(data, factor, unrefined)) return;
        Model exact = unrefined;
        refine_model(data, factor, {}, exact);
        CAPTURE(perturbation.first, seed);
        CHECK(get_max_relative_error(unrefined, exact) <= 1e-12);
        ++skipped;
      });
    }
    // An estimate that never skips would pass trivially.
    CAPTURE(perturbation.first);
    CHECK(skipped > 0);
  }
}

TEST_CASE("large ill-conditioned data are refined") {
  // Integers, so that the exact weights are known.
  const Doubles noise = make_random_values(90'000, 1);
  Matrix x(30'000, 3);
  for (std::size_t k = 0; k < noise.size(); ++k) {
    x.values()[k] =
        std::round(1e5 * noise[k / 3 * 3]) + std::round(10 * noise[k]);
  }
  const Model truth{.w = {3, -5, 7}, .b = 11};
  for_each_target([&] {
    CHECK(get_max_relative_error(
              least_squares(x, plain::predict(x, truth)).model, truth) <=
          1e-12);
  });
}

TEST_CASE("a first row of outliers costs no rank") {
  for (const std::size_t m : {100, 100'000}) {
    Matrix x(MatrixView{make_random_values(m * 8, 1).data(), m, 8});
    for (double& value : x.values()) {
      value = std::round(10 * value);
    }
    std::fill_n(x.data(), 8, 1e14);
    const Model truth{.w = {1, 2, 3, 4, 5, 6, 7, 8}, .b = 3};
    for_each_target([&] {
      const LeastSquares fit = least_squares(x, plain::predict(x, truth));
      CHECK(fit.rank == 8);
      // The condition number is near 1e13.
      CHECK(get_max_relative_error(fit.model, truth) <= 1e-6);
    });
  }
}

TEST_CASE("the one-pass statistics are those of summarize") {
  for (const std::size_t n : {1, 2, 3, 4, 5, 8, 9, 16, 23, 70}) {
    Matrix x(Problem(1'500, n).x);
    for (std::size_t i = 0; i < x.rows(); ++i) {
      // These are just the rows from which the center is estimated.
      x(i, 0) += i % 100 == 50 ? 1e9 : 0.0;
    }
    const Doubles y = make_random_values(x.rows(), 2);
    for_each_target([&] {
      const StandardizedData data("test", x, y);
      const std::vector<ColumnSummary> expected = summarize(x);
      for (std::size_t j = 0; j < n; ++j) {
        CAPTURE(n, j);
        CHECK_THAT(
            data.get_mean(j),
            WithinAbs(expected[j].mean, 1e-14 * expected[j].deviation));
        CHECK_THAT(data.get_deviation(j),
                   WithinRel(expected[j].deviation, 1e-14));
      }
    });
  }
}

TEST_CASE("wide data get the pivoted QR's weights of least norm") {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const std::size_t m = 2 + 3 * seed, n = m + seed * seed;
    const bool intercept = seed % 4 != 0;
    const Problem p(m, n, seed);
    Matrix x(p.x);
    for (std::size_t k = 0; k < x.values().size(); ++k) {
      const std::size_t j = k % n;
      x.values()[k] = j == 2
                          ? 0.7
                          : x.values()[k] * static_cast<double>(1 + j % 9) +
                                (intercept ? 1e3 : 0);
    }
    for_each_target([&] {
      CAPTURE(seed);
      const StandardizedData data("test", x, p.y, intercept);
      REQUIRE(fit_wide(data).has_value());
      const Factorization factor = factorize_features(data);
      const LeastSquares slow =
          make_result(data, factor, compute_best_model(data, factor));
      // The result names its dependencies after this copy of x is gone.
      const LeastSquares fast = least_squares(Matrix(x), p.y, {intercept});
      CHECK(get_max_difference(fast.model.w, slow.model.w) < 1e-13);
      CHECK_THAT(fast.model.b, WithinAbs(slow.model.b, 1e-10));
      CHECK(fast.rank == slow.rank);
      const std::vector<Dependency> named = fast.dependencies;
      REQUIRE(named.size() == n - fast.rank);
      CHECK(named.back().on == slow.dependencies.back().on);
    });
  }
}

TEST_CASE("wide data with a repeated row lose rank") {
  Matrix x(Problem(6, 20).x);
  std::copy_n(x.row(0).data(), 20, x.row(5).data());
  const LeastSquares fit = least_squares(x, Doubles{1, 2, 3, 4, 5, 7});
  CHECK(fit.rank == 4);
  CHECK(get_max_difference(predict(x, fit.model), Doubles{4, 2, 3, 4, 5, 4}) <
        1e-13);
}
