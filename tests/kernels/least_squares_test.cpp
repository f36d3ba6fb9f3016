#include "support.hpp"

namespace {

using Indices = std::vector<std::size_t>;

// Replaces column j by formula(i).
template <class Formula>
void set_column(Matrix& x, std::size_t j, const Formula& formula) {
  for (std::size_t i = 0; i < x.rows(); ++i) {
    x(i, j) = formula(i);
  }
}

}  // namespace

TEST_CASE("least squares has a zero gradient, at any shape") {
  for_each_target([] {
    for (std::size_t n = 1; n <= 40; ++n) {
      for (const std::size_t m : {n / 2 + 1, n + 1, 3 * n + 130}) {
        CAPTURE(m, n);
        const Problem p(m, n, n);
        const LeastSquares fit = least_squares(p.x, p.y);
        const Gradient g = plain::gradient(p.x, p.y, fit.model);
        CHECK(fit.rank == std::min(m - 1, n));
        CHECK(fit.dependencies.size() == n - fit.rank);
        CHECK(get_max_difference(g.dw, Doubles(n)) + std::abs(g.db) < 1e-13);
      }
    }
  });
}

TEST_CASE("the lab's three houses give the weights of least norm") {
  const LeastSquares fit = least_squares(lab_x, lab_y);
  CHECK(fit.rank == 2);
  CHECK(get_max_difference(fit.model.w, Doubles{0.39133535, 18.75376741,
                                                -53.36032453, -26.42131618}) <
        1e-8);
  CHECK_THAT(fit.model.b, WithinRel(785.1811367994083, 1e-12));
}

TEST_CASE("rank and fitted values ignore units and offsets") {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    const Problem p(seed % 3 == 0 ? 4 : 80, 6, seed);
    // Sixteenths and powers of two keep the changed data exact.
    Matrix x(p.x);
    for (double& value : x.values()) {
      value = std::round(value * 160) / 16;
    }
    if (seed % 2 == 0)
      set_column(x, 5, [&](auto i) { return x(i, 0) - 3 * x(i, 2); });
    Matrix changed = x;
    const Doubles exponents = make_random_values(6, seed + 77);
    for (std::size_t j = 0; j < 6; ++j) {
      const int exponent =
          static_cast<int>(exponents[j] * (seed > 20 ? 400 : 60));
      set_column(changed, j, [&](auto i) {
        return std::ldexp(x(i, j) + (j % 2 == 0 ? 1e6 : 0), exponent);
      });
    }
    const LeastSquares before = least_squares(x, p.y),
                       after = least_squares(changed, p.y);
    CHECK(after.rank == before.rank);
    CHECK(get_max_difference(predict(changed, after.model),
                             predict(x, before.model)) < 1e-7);
  }
}

TEST_CASE("dependent columns are named, and share weight by least norm") {
  const Problem p(50, 6);
  Matrix x(p.x);
  set_column(x, 1, [](auto) { return 0.1; });
  set_column(x, 3, [&](auto i) { return 2 * x(i, 0) + 7; });
  set_column(x, 5, [&](auto i) { return 0.1 * x(i, 2) + 0.3 * x(i, 4); });
  for_each_target([&] {
    const LeastSquares fit = least_squares(x, p.y);
    const Doubles& w = fit.model.w;
    REQUIRE(fit.dependencies.size() == 3);
    CHECK(fit.dependencies[0].column == 1);
    CHECK(fit.dependencies[0].on.empty());
    CHECK(fit.dependencies[1].column == 3);
    CHECK(fit.dependencies[1].on == Indices{0});
    CHECK(fit.dependencies[2].on == Indices{2, 4});
    CHECK(w[1] == 0);
    CHECK_THAT(w[3], WithinRel(2 * w[0], 1e-12));
    CHECK_THAT(w[5], WithinRel(0.1 * w[2] + 0.3 * w[4], 1e-12));
  });
}

TEST_CASE("sorted one-hot columns are found dependent") {
  for (const std::size_t m : {12, 2000, 100'000}) {
    Matrix x(m, 3, 0.0);
    for (std::size_t i = 0; i < m; ++i) {
      x(i, 3 * i / m) = 1;
    }
    for_each_target([&] {
      const Doubles y = make_random_values(m, 1);
      CHECK(least_squares(x, y).rank == 2);
      CHECK(least_squares(x, y, {.intercept = false}).rank == 3);
    });
  }
}

TEST_CASE("timestamps, constants and single rows fit exactly") {
  Matrix seconds(12, 1);
  set_column(seconds, 0,
             [](auto i) { return 1.75e9 + static_cast<double>(i); });
  const Doubles y = plain::predict(seconds, {.w = {0.25}, .b = -437'499'980});
  const Model line = least_squares(seconds, y).model;
  CHECK(line.w[0] == 0.25);
  CHECK(line.b == -437'499'980);

  const Model flat = least_squares(seconds, Doubles(12, 0.7)).model;
  CHECK(flat.w[0] == 0);
  CHECK(flat.b == 0.7);

  const LeastSquares single = least_squares(Matrix{{3, 4}}, Doubles{50});
  CHECK(single.rank == 0);
  CHECK(single.model.b == 50);
  const Model origin =
      least_squares(Matrix{{3, 4}}, Doubles{50}, {.intercept = false}).model;
  CHECK(get_max_difference(origin.w, Doubles{6, 8}) < 1e-14);
  CHECK(origin.b == 0);
}

TEST_CASE("least squares names the row and column of NaN and infinity") {
  Matrix x = lab_x;
  CHECK_THROWS_WITH(least_squares(x, Doubles{1, 2, NAN}),
                    ContainsSubstring("y has NaN at row 2"));
  x(1, 3) = -HUGE_VAL;
  CHECK_THROWS_WITH(least_squares(x, lab_y),
                    ContainsSubstring("x has infinity at row 1, column 3"));
}

TEST_CASE("solutions beyond a double's range are rejected") {
  const Matrix x{{1000}, {1001}, {1002}};
  CHECK_THROWS_WITH(least_squares(x, Doubles{0, 1e306, 2e306}),
                    ContainsSubstring("intercept"));
  CHECK_THROWS_WITH(least_squares(Matrix{{0}, {1e-200}}, Doubles{0, 1e200}),
                    ContainsSubstring("weight of column 0"));
  CHECK_THROWS_WITH(uncertainty(x, Doubles{0, 1e306, 2e306}),
                    ContainsSubstring("uncertainty: the intercept"));
  CHECK_THROWS_WITH(ridge(x, Doubles{0, 1e306, 2e306}, 0.1),
                    ContainsSubstring("ridge: the intercept"));
  CHECK_THROWS_WITH(curvature(Matrix{{0}, {1e160}}, Doubles{0, 1}),
                    ContainsSubstring("scale the features"));
}

TEST_CASE("the normal equation agrees, or has no inverse") {
  const Problem p(40, 3);
  const Model model = normal_equation(p.x, p.y).value();
  const Model best = least_squares(p.x, p.y).model;
  CHECK(get_max_difference(model.w, best.w) + std::abs(model.b - best.b) <
        1e-13);
  CHECK_FALSE(normal_equation(lab_x, lab_y).has_value());
  Matrix x(p.x);
  set_column(x, 2, [&](auto i) { return 0.3 * x(i, 0) + x(i, 1); });
  CHECK_FALSE(normal_equation(x, p.y).has_value());
}
