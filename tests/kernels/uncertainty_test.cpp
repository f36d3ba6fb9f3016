#include <numbers>

#include "support.hpp"

namespace {

// The weights' errors and then b's, as the plain loops give them.
Doubles flatten_errors(const StandardErrors& errors) {
  Doubles all;
  for (const auto& error : errors.w) {
    all.push_back(error.value_or(NAN));
  }
  all.push_back(errors.b.value_or(NAN));
  return all;
}

// For each of those, whether it is defined.
std::string format_defined_flags(const StandardErrors& errors) {
  std::string marks;
  for (const double error : flatten_errors(errors)) {
    marks += std::isnan(error) ? '-' : '+';
  }
  return marks;
}

}  // namespace

TEST_CASE("standard errors, leverages and leave-one-out match their loops") {
  for (const std::size_t n : {1, 2, 4, 5, 9, 17}) {
    for (const std::size_t m : {n + 6, n + 70}) {
      const Problem p(m, n, m);
      const double loo_rmse = plain::compute_leave_one_out_rmse(p.x, p.y);
      for_each_target([&] {
        CAPTURE(m, n);
        const Uncertainty result = uncertainty(p.x, p.y);
        CHECK(result.degrees_of_freedom == m - n - 1);
        CHECK(get_max_difference(flatten_errors(result.classical),
                                 plain::compute_standard_errors(p.x, p.y)) <
              1e-12);
        CHECK(get_max_difference(
                  flatten_errors(result.robust),
                  plain::compute_robust_standard_errors(p.x, p.y)) < 1e-11);
        CHECK(get_max_difference(result.leverages,
                                 plain::compute_leverages(p.x)) < 1e-12);
        CHECK_THAT(result.leave_one_out_rmse.value(),
                   WithinRel(loo_rmse, 1e-11));
        CHECK_THAT(
            result.errors[0],
            WithinAbs(predict(p.x, result.fit.model)[0] - p.y[0], 1e-13));
      });
    }
  }
}

TEST_CASE(
    "ridge and its leave-one-out error match their loops, in any units") {
  for (const auto& shape : {std::pair{70, 1}, {131, 5}, {40, 17}, {9, 20}}) {
    const Problem p(shape.first, shape.second);
    const Scaler scaler = Scaler::fit(p.x, Scaling::z_score);
    const Matrix z = scaler.apply(p.x);
    for (const double lambda : {0.01, 3.0, 1e4}) {
      const Model expected = scaler.unscale(plain::ridge(z, p.y, lambda));
      const double loo_rmse =
          plain::compute_leave_one_out_rmse(z, p.y, lambda);
      for_each_target([&] {
        CAPTURE(p.x.rows, p.x.cols, lambda);
        const Ridge actual = ridge(p.x, p.y, lambda);
        CHECK(get_max_difference(actual.model.w, expected.w) < 1e-11);
        CHECK_THAT(actual.model.b, WithinAbs(expected.b, 1e-11));
        CHECK_THAT(actual.rmse,
                   WithinRel(rmse(predict(p.x, expected), p.y), 1e-9));
        CHECK_THAT(actual.leave_one_out_rmse.value(),
                   WithinRel(loo_rmse, 1e-10));
      });
    }
  }
}

TEST_CASE("the ridge search picks the minimum leave-one-out error") {
  const Problem p(30, 20);
  Doubles y = p.y;
  plain::update(y, 2, make_random_values(30, 7));
  const RidgeSearch search = search_ridge(p.x, y);
  const Ridge best = search.best.value();
  CHECK(search.trials.front().model.w == least_squares(p.x, y).model.w);
  CHECK(best.lambda > 0);
  for (const Ridge& trial : search.trials) {
    CHECK(trial.leave_one_out_rmse >= best.leave_one_out_rmse);
  }
  CHECK_THROWS_WITH(ridge(p.x, y, -1), ContainsSubstring("lambda"));
  CHECK_FALSE(search_ridge(Matrix{{1, 2}}, Doubles{3}).best);
  CHECK(ridge(Matrix(3, 2, 5.0), Doubles{1, 2, 6}, 1).model.b == 3);
}

TEST_CASE("what is undefined is empty, and nothing else is") {
  for_each_target([] {
    const Uncertainty none =
        uncertainty(lab_x, lab_y);  // 0 degrees of freedom
    CHECK(format_defined_flags(none.classical) +
              format_defined_flags(none.robust) ==
          "----------");
    CHECK_FALSE(
        (none.leave_one_out_rmse || none.noise || none.cooks_distance(0)));
    CHECK_FALSE(ridge(lab_x, lab_y, 0).leave_one_out_rmse);

    const Problem p(40, 4);
    Matrix x(p.x);
    for (const double constant : {0.0, 7.0}) {
      for (std::size_t i = 0; i < 40; ++i) {
        x(i, 1) = 0.1;
        x(i, 3) = 2 * x(i, 0) + constant;
      }
      const Uncertainty collinear = uncertainty(x, p.y);
      CHECK(format_defined_flags(collinear.robust) ==
            (constant == 0 ? "--+-+" : "--+--"));
      const Uncertainty independent =
          uncertainty(from_columns({column(x, 0), column(x, 2)}), p.y);
      CHECK_THAT(collinear.classical.w[2].value(),
                 WithinRel(independent.classical.w[1].value(), 1e-12));
      CHECK_FALSE(collinear.variance_inflation[0]);
    }

    x = Matrix(p.x);
    for (std::size_t i = 0; i < 40; ++i) {
      x(i, 2) = i == 5 ? 1 : 0;  // a label that only one row has
    }
    const Uncertainty unit_leverage = uncertainty(x, p.y);
    CHECK(unit_leverage.leverages[5] == 1);
    CHECK(format_defined_flags(unit_leverage.classical) +
              format_defined_flags(unit_leverage.robust) ==
          "+++++++-++");
    CHECK_FALSE((unit_leverage.leave_one_out_rmse ||
                 unit_leverage.cooks_distance(5)));
    CHECK(ridge(x, p.y, 1).leave_one_out_rmse);
  });
}

TEST_CASE("tall or wide, results follow the data's units to any extreme") {
  for (const std::size_t m : {5, 60}) {
    const Problem p(m, 9);
    for (const int exponent : {-700, 700}) {
      CAPTURE(m, exponent);
      const double unit = std::ldexp(1.0, exponent);
      const Doubles values = product(p.x.values(), Doubles(m * 9, unit));
      const MatrixView x{values.data(), m, 9};
      const Doubles y = product(p.y, Doubles(m, unit));
      CHECK(get_max_difference(least_squares(x, y).model.w,
                               least_squares(p.x, p.y).model.w) < 1e-13);
      CHECK_THAT(
          ridge(x, y, 2).leave_one_out_rmse.value() / unit,
          WithinRel(ridge(p.x, p.y, 2).leave_one_out_rmse.value(), 1e-12));
      if (m == 5) continue;
      CHECK_THAT(uncertainty(x, y).robust.b.value() / unit,
                 WithinRel(uncertainty(p.x, p.y).robust.b.value(), 1e-12));
    }
  }
}

TEST_CASE("Student's t has its closed forms, and tends to the normal") {
  CHECK_THAT(t_multiplier(1).value(),
             WithinRel(std::tan(0.475 * std::numbers::pi), 1e-12));
  CHECK_THAT(t_multiplier(2, 0.5).value(),
             WithinRel(std::sqrt(2.0 / 3), 1e-12));
  CHECK_THAT(t_multiplier(43).value(), WithinRel(2.016692199, 1e-9));
  for (const std::size_t many : {20'000'000, 2'000'000'000}) {
    CHECK_THAT(std::erf(t_multiplier(many).value() / std::numbers::sqrt2),
               WithinAbs(0.95, 1e-7));
  }
  CHECK_FALSE(t_multiplier(0));
  CHECK_THROWS_WITH(t_multiplier(5, 95), ContainsSubstring("confidence"));
}

TEST_CASE("95% intervals cover the truth 93 to 97 times in 100") {
  constexpr std::size_t samples = 2000, m = 100;
  const double t = t_multiplier(m - 3).value();
  for (const bool homoscedastic : {true, false}) {
    Doubles classical(3), robust(3);  // the coverage fractions
    for (std::uint64_t seed = 1; seed <= samples; ++seed) {
      const Doubles draws = make_random_values(4 * m, seed);
      const MatrixView x{draws.data(), m, 2};
      Doubles y = plain::predict(x, {.w = {1, 1}, .b = 1});
      for (std::size_t i = 0; i < m; ++i) {
        // Box and Muller's normal noise, from two uniform numbers.
        const double noise =
            std::sqrt(-2 * std::log((1 - draws[2 * m + i]) / 2)) *
            std::cos(std::numbers::pi * draws[3 * m + i]);
        y[i] += noise * (homoscedastic ? 1 : 3 * x(i, 0) * x(i, 0));
      }
      const Uncertainty result = uncertainty(x, y);
      for (std::size_t j = 0; j < 3; ++j) {
        const double error = std::abs(
            (j < 2 ? result.fit.model.w[j] : result.fit.model.b) - 1);
        classical[j] += error <= t * flatten_errors(result.classical)[j]
                            ? 1.0 / samples
                            : 0;
        robust[j] +=
            error <= t * flatten_errors(result.robust)[j] ? 1.0 / samples : 0;
      }
    }
    CAPTURE(homoscedastic, classical, robust);
    CHECK(get_max_difference(robust, Doubles(3, 0.95)) <= 0.02);
    // The classical ones are too narrow under heteroscedasticity.
    CHECK((get_max_difference(classical, Doubles(3, 0.95)) <= 0.02) ==
          homoscedastic);
  }
}
