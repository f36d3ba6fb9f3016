#include "support.hpp"

namespace {

constexpr Scaling scalings[] = {Scaling::by_max, Scaling::mean_normalization,
                                Scaling::z_score};

}  // namespace

TEST_CASE("the scalers match their formulas at every shape") {
  const auto check_against_plain = [](std::size_t m, std::size_t n) {
    CAPTURE(m, n);
    const Problem p(m, n, m * n);
    for (const Scaling scaling : scalings) {
      Matrix expected = plain::scale_columns(p.x, scaling);
      CHECK(get_max_difference(Scaler::fit(p.x, scaling).apply(p.x).values(),
                               expected.values()) < 1e-11);
    }
  };
  for_each_target([&] {
    for (std::size_t length = 1; length <= 130; ++length) {
      check_against_plain(length, 3);
      check_against_plain(35, length);
    }
    check_against_plain(70'001, 1);
    check_against_plain(9'001, 10);
  });
}

TEST_CASE("a scaled model, once unscaled, predicts the same") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Problem p(50, seed, seed);
    Matrix x(p.x);
    for (std::size_t i = 0; i < x.rows(); ++i) {
      x(i, 0) = 1000 * x(i, 0) + 5000;
    }
    for (const Scaling scaling : scalings) {
      const Scaler scaler = Scaler::fit(x, scaling);
      const Doubles direct = predict(x, scaler.unscale(p.initial));
      Matrix in_place = x;
      scaler.apply(in_place, in_place.values());
      CHECK(get_max_difference(predict(in_place, p.initial), direct) < 1e-13);
    }
  }
}

TEST_CASE("constants scale to zero, and real features survive any units") {
  Matrix x(1000, 7);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const double bit = i % 2 == 0 ? -1 : 1;
    const Doubles row{0.1,          i % 2 == 0 ? 0.3 : 0.1 + 0.2,
                      1e-15 * bit,  1e-300 * bit,
                      1e300 * bit,  1e15 + bit,
                      -1.75e9 + bit};
    std::copy(row.begin(), row.end(), x.row(i).begin());
  }
  for_each_target([&] {
    const Matrix z = Scaler::fit(x, Scaling::z_score).apply(x);
    CHECK(get_max_difference(z.row(1), Doubles{0, 0, 1, 1, 1, 1, 1}) < 1e-14);
    for (const Scaling scaling : scalings) {
      const Scaler scaler = Scaler::fit(x, scaling);
      CHECK(scaler.apply(x)(5, 0) == 0);
      CHECK(scaler.unscale({.w = Doubles(7, 1.0)}).w[0] == 0);
    }
  });
}

TEST_CASE("first rows far from the rest cost no accuracy") {
  Doubles values(100'000, 1.0);
  std::fill_n(values.begin(), 10, 1e6 + 1);
  const ColumnSummary column = summarize(values);
  CHECK_THAT(column.mean, WithinRel(101.0, 1e-14));
  CHECK_THAT(column.deviation,
             WithinRel(1e6 * std::sqrt(1e-4 * 0.9999), 1e-14));
}

TEST_CASE("the scaler names bad values and bad shapes") {
  Matrix x = lab_x;
  const Scaler scaler = Scaler::fit(x, Scaling::z_score);
  CHECK_THROWS_AS(scaler.apply(Matrix(3, 2, 0.0)), std::invalid_argument);
  x(2, 1) = NAN;
  CHECK_THROWS_WITH(Scaler::fit(x, Scaling::by_max),
                    ContainsSubstring("NaN at row 2, column 1"));
}
