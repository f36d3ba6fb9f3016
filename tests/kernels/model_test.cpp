#include "support.hpp"

namespace {

void check_against_loops(std::size_t m, std::size_t n) {
  CAPTURE(m, n);
  const Problem p(m, n, m + n, n % 4);
  const Gradient expected = plain::gradient(p.x, p.y, p.initial);
  const Gradient g = gradient(p.x, p.y, p.initial);
  CHECK(get_max_difference(predict(p.x, p.initial),
                           plain::predict(p.x, p.initial)) < 1e-12);
  CHECK_THAT(cost(p.x, p.y, p.initial),
             WithinRel(plain::cost(p.x, p.y, p.initial), 1e-11));
  CHECK(get_max_difference(g.dw, expected.dw) < 1e-12);
  CHECK_THAT(g.db, WithinAbs(expected.db, 1e-12));
  CHECK_THAT(g.cost, WithinRel(expected.cost, 1e-11));
}

}  // namespace

TEST_CASE("predict, cost and gradient match their loops at every shape") {
  for_each_target([] {
    for (std::size_t length = 1; length <= 130; ++length) {
      for (const std::size_t other : {1, 2, 3, 4, 7, 21}) {
        check_against_loops(length, other);
        check_against_loops(other, length);
      }
    }
    check_against_loops(30'011, 3);
    check_against_loops(9'001, 13);
    check_against_loops(131, 1'003);
  });
}

TEST_CASE("the gradient is the derivative of the cost") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Problem p(10 + 7 * seed, seed, seed);
    const Gradient g = gradient(p.x, p.y, p.initial);
    for (std::size_t j = 0; j <= seed; ++j) {
      const auto compute_perturbed_cost = [&](double delta) {
        Model perturbed = p.initial;
        (j < seed ? perturbed.w[j] : perturbed.b) += delta;
        return cost(p.x, p.y, perturbed);
      };
      const double derivative =
          (compute_perturbed_cost(1e-4) - compute_perturbed_cost(-1e-4)) /
          2e-4;
      CHECK_THAT(j < seed ? g.dw[j] : g.db, WithinAbs(derivative, 1e-9));
    }
  }
}

TEST_CASE("the gradient is right on data beyond the caches") {
  // Over 6 MiB, with rows under 2 kB, under 4 kB and longer; then over 50,000
  // features, with no group of four rows, one group, several, and several
  // blocks.
  const std::pair<std::size_t, std::size_t> shapes[] = {
      {160'003, 5}, {50'001, 16}, {2'703, 301}, {803, 1'001},
      {3, 50'001},  {5, 50'003},  {14, 50'008}, {131, 50'005}};
  for (const auto& shape : shapes) {
    const Problem p(shape.first, shape.second);
    const Gradient expected = plain::gradient(p.x, p.y, p.initial);
    // The errors grow with √n, and so does their rounding.
    const double tolerance = 1e-12 * std::sqrt(expected.cost + 1);
    for_each_target([&] {
      CAPTURE(p.x.rows, p.x.cols);
      const Gradient g = gradient(p.x, p.y, p.initial);
      CHECK(get_max_difference(g.dw, expected.dw) < tolerance);
      CHECK_THAT(g.db, WithinAbs(expected.db, tolerance));
      CHECK_THAT(g.cost, WithinRel(expected.cost, 1e-11));
    });
  }
}

TEST_CASE("an infinite feature or weight gives what the loops give") {
  const auto is_close = [](double a, double b) {
    return std::isfinite(b) ? std::abs(a - b) < 1e-9 : a == b;
  };
  const auto check_against_plain = [&](const Matrix& x, const Model& model) {
    const Doubles y(x.rows(), 1.0), f = predict(x, model);
    const Gradient g = gradient(x, y, model),
                   expected = plain::gradient(x, y, model);
    REQUIRE(std::equal(f.begin(), f.end(), plain::predict(x, model).begin(),
                       is_close));
    REQUIRE(
        std::equal(g.dw.begin(), g.dw.end(), expected.dw.begin(), is_close));
    REQUIRE(g.db == INFINITY);
    REQUIRE(cost(x, y, model) == INFINITY);
  };
  for_each_target([&] {
    for (const std::size_t n : {1, 3, 5, 7, 8, 9, 13, 17, 50'001}) {
      for (std::size_t j = n < 20 ? 0 : n - 2; j < n; ++j) {
        CAPTURE(n, j);
        Matrix x(9, n, 1.0);
        Model model{.w = Doubles(n, 1.0)};
        x(0, j) = INFINITY;
        check_against_plain(x, model);
        std::swap(x(0, j), model.w[j]);
        check_against_plain(x, model);
      }
    }
  });
}

TEST_CASE("one row's NaN stays in that row's prediction") {
  for_each_target([] {
    for (const std::size_t n : {3, 5, 13}) {
      Matrix x(20, n, 1.0);
      x(7, 0) = NAN;
      const Doubles f = predict(x, {.w = Doubles(n, 1.0)});
      for (std::size_t i = 0; i < f.size(); ++i) {
        CHECK(std::isnan(f[i]) == (i == 7));
      }
    }
  });
}

TEST_CASE("mismatched shapes and empty data are rejected with both named") {
  const Model three{.w = {1, 2, 3}}, four{.w = {1, 2, 3, 4}};
  Doubles two(2);
  CHECK_THROWS_WITH(predict(lab_x, three),
                    ContainsSubstring("x is 3x4 but w has length 3"));
  CHECK_THROWS_WITH(predict(lab_x, four, two),
                    ContainsSubstring("out has length 2"));
  CHECK_THROWS_WITH(cost(lab_x, two, four),
                    ContainsSubstring("x is 3x4 but y has length 2"));
  CHECK_THROWS_AS(gradient(lab_x, lab_y, three), std::invalid_argument);
  CHECK_THROWS_WITH(cost(Matrix(0, 4), {}, four),
                    ContainsSubstring("no data"));
}
