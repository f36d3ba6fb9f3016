#include <algorithm>
#include <numeric>

#include "support.hpp"

TEST_CASE("a cost history is diagnosed by its shape") {
  CHECK(diagnose(10, Doubles{9, 8, 7}) == Diagnosis::still_falling);
  CHECK(diagnose(10, Doubles{10 - 1e-9, 10 - 2e-9}) ==
        Diagnosis::still_falling);
  CHECK(diagnose(10, Doubles{2, 1, 1 + 1e-13, 1}) == Diagnosis::settled);
  CHECK(diagnose(10, Doubles{11, 20, NAN}) == Diagnosis::rising);
  CHECK(diagnose(10, Doubles{5, 6, 30}) == Diagnosis::fell_then_rose);
  CHECK(diagnose(10, Doubles{5, 6, 4, 5}) == Diagnosis::oscillating);
  CHECK(diagnose(10, Doubles{10, 10}) == Diagnosis::never_moved);
  CHECK(diagnose(10, {}) == Diagnosis::never_moved);
}

TEST_CASE("the rate search stops below the stability limit") {
  const Problem p(100, 3);
  const RateSearch search = search_learning_rate(
      p.x, p.y, {.rates = {0.01, 1, 10}, .iterations = 20});
  CHECK(search.largest_steady == 1.0);
  CHECK(search.best == 1.0);
  CHECK(search.trials.back().diagnosis == Diagnosis::rising);
  CHECK_FALSE(search_learning_rate(lab_x, lab_y).best.has_value());
}

TEST_CASE("a run that diverges immediately is diagnosed as rising") {
  for (const RateTrial& trial :
       search_learning_rate(lab_x, lab_y, {.rates = {1, 1e10, 1e300}})
           .trials) {
    CAPTURE(trial.alpha);
    CHECK(trial.descent.outcome == Outcome::diverged);
    CHECK(trial.diagnosis == Diagnosis::rising);
  }
  CHECK(diagnose({.costs = {5, 4},
                  .initial_cost = 10,
                  .outcome = Outcome::diverged}) ==
        Diagnosis::fell_then_rose);
}

TEST_CASE("a split assigns every row once, with its target") {
  Doubles y(103);
  std::iota(y.begin(), y.end(), 0.0);
  const Matrix x = from_columns({y, y});
  const Split split = train_test_split(x, y);
  CHECK(split.test.y.size() == 21);
  CHECK(column(split.train.x, 1) == split.train.y);
  CHECK(column(split.test.x, 0) == split.test.y);
  Doubles all = split.train.y;
  all.insert(all.end(), split.test.y.begin(), split.test.y.end());
  std::sort(all.begin(), all.end());
  CHECK(all == y);
  CHECK(train_test_split(x, y).test.y == split.test.y);
  CHECK(train_test_split(x, y, {.seed = 2}).test.y != split.test.y);
  CHECK_THROWS_AS(train_test_split(x, y, {.test_share = 1}),
                  std::invalid_argument);
}

TEST_CASE("engineered features are computed or rejected by row") {
  const Doubles a{1, 4, 9}, b{2, 0, -3};
  CHECK(product(a, b) == Doubles{2, 0, -27});
  CHECK(ratio(b, a) == Doubles{2, 0, -1.0 / 3});
  CHECK(power(b, 3) == Doubles{8, 0, -27});
  CHECK(square_root(a) == Doubles{1, 2, 3});
  CHECK(get_max_difference(polynomial(b, 3).row(2), Doubles{-3, 9, -27}) ==
        0);
  CHECK_THROWS_WITH(ratio(a, b), ContainsSubstring("infinity at row 1"));
  CHECK_THROWS_WITH(square_root(b), ContainsSubstring("NaN at row 2"));
  CHECK_THROWS_AS(column(lab_x, 4), std::invalid_argument);
}

TEST_CASE("RMSE and R squared follow their definitions") {
  const Doubles y{1, 2, 3, 4}, f{2, 2, 3, 7};
  CHECK_THAT(rmse(f, y), WithinRel(std::sqrt(2.5), 1e-15));
  CHECK_THAT(r_squared(f, y).value(), WithinRel(-1.0, 1e-15));
  CHECK_FALSE(r_squared(f, Doubles(4, 0.7)).has_value());
  CHECK_THAT(rmse(Doubles{1e-200, -1e-200}, Doubles{0, 0}),
             WithinRel(1e-200, 1e-15));
}
