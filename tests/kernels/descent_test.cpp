#include "support.hpp"

namespace {

constexpr DescentMethod methods[] = {DescentMethod::streaming,
                                     DescentMethod::reduced};

}  // namespace

TEST_CASE("both methods take the plain loop's steps") {
  for_each_target([] {
    for (const auto& shape :
         {std::pair{3, 4}, {40, 1}, {300, 6}, {700, 19}, {5, 30}}) {
      const Problem p(shape.first, shape.second);
      Doubles costs;
      const Model expected = plain::descend(p.x, p.y, 0.05, 60, costs);
      for (const DescentMethod method : methods) {
        const Descent run = descend(
            p.x, p.y, {.alpha = 0.05, .iterations = 60, .method = method});
        CHECK(get_max_difference(run.model.w, expected.w) < 1e-13);
        CHECK_THAT(run.model.b, WithinAbs(expected.b, 1e-13));
        CHECK(get_max_difference(run.costs, costs) < 1e-13);
        CHECK(run.outcome == Outcome::out_of_iterations);
        CHECK(run.iterations == 60);
      }
    }
  });
}

TEST_CASE("the reduced cost keeps its digits on a nearly perfect fit") {
  const Problem p(2000, 9);
  const double noise = GENERATE(1e-2, 1e-3, 1e-5, 1e-9);
  Doubles y = plain::predict(p.x, p.truth);
  plain::update(y, noise, make_random_values(y.size(), 9));
  const Descent run =
      descend(p.x, y, {.alpha = 1, .method = DescentMethod::reduced});
  CHECK(run.outcome == Outcome::out_of_iterations);
  // An error this small is itself known only to about 1e-15 / noise.
  CHECK_THAT(run.final_cost,
             WithinRel(cost(p.x, y, run.model), 1e-9 + 1e-15 / noise));
}

TEST_CASE("divergence is reported, and the model stays finite") {
  const Problem p(200, 3);
  const double max_stable_rate = curvature(p.x, p.y).largest_stable_rate;
  for (const DescentMethod method : methods) {
    const auto run_descent = [&](double alpha) {
      return descend(p.x, p.y, {.alpha = alpha, .method = method});
    };
    CHECK(run_descent(0.99 * max_stable_rate).outcome ==
          Outcome::out_of_iterations);
    for (const double alpha : {1.01 * max_stable_rate, 100.0, 1e300}) {
      const Descent diverged = run_descent(alpha);
      CHECK(diverged.outcome == Outcome::diverged);
      CHECK_THAT(diverged.final_cost,
                 WithinRel(cost(p.x, p.y, diverged.model), 1e-9));
      CHECK(std::isfinite(diverged.final_cost));
    }
  }
}

TEST_CASE("the convergence test does not depend on units or on alpha") {
  const Problem p(200, 3);
  const DescentOptions options{.alpha = 0.5, .tolerance = 1e-8};
  const Descent reference = descend(p.x, p.y, options);
  REQUIRE(reference.outcome == Outcome::converged);
  CHECK(get_max_difference(reference.model.w,
                           least_squares(p.x, p.y).model.w) < 1e-7);
  for (const double unit : {1e-100, 1e-6, 1e9}) {
    const Doubles y = product(p.y, Doubles(p.y.size(), unit));
    CHECK(descend(p.x, y, options).iterations == reference.iterations);
  }
  CHECK(descend(p.x, p.y, {.alpha = 1e-12, .tolerance = 1e-3}).outcome ==
        Outcome::out_of_iterations);
  CHECK(descend(p.x, Doubles(200, 0.7), options).outcome ==
        Outcome::converged);

  Matrix tiny(p.x);
  for (std::size_t i = 0; i < tiny.rows(); ++i) {
    tiny(i, 0) *= 1e-12;  // tiny derivative, but far from the minimum
  }
  CHECK(descend(tiny, p.y, options).outcome == Outcome::out_of_iterations);
}

TEST_CASE("descent resumes from a model, and bounds its history") {
  const Problem p(20, 2);
  const Model half = descend(p.x, p.y, {.iterations = 5}).model;
  CHECK(descend(p.x, p.y, {.iterations = 5, .start = half}).model.w ==
        descend(p.x, p.y, {.iterations = 10}).model.w);

  const Descent run =
      descend(p.x, p.y, {.alpha = 1e-6, .iterations = 100'500});
  CHECK(run.costs.size() == max_recorded_costs);
  CHECK(run.iterations == 100'500);
  CHECK(run.final_cost < run.costs.back());

  const Model best = least_squares(lab_x, lab_y).model;
  CHECK(descend(lab_x, lab_y, {.alpha = 5e-7, .start = best}).outcome ==
        Outcome::out_of_iterations);
}

TEST_CASE("descent rejects invalid input") {
  for (const double alpha : Doubles{0, -1, NAN, INFINITY}) {
    CHECK_THROWS_WITH(descend(lab_x, lab_y, {.alpha = alpha}),
                      ContainsSubstring("alpha"));
  }
  CHECK_THROWS_WITH(descend(lab_x, Doubles{1, NAN, 3}),
                    ContainsSubstring("y has NaN at row 1"));
  CHECK_THROWS_WITH(descend(lab_x, lab_y, {.start = Model{}}),
                    ContainsSubstring("starting w"));
  CHECK_THROWS_WITH(descend_stochastic(lab_x, lab_y, {.batch_size = 0}),
                    ContainsSubstring("batch_size"));
}

TEST_CASE("a mini-batch of every row is batch descent") {
  for_each_target([] {
    for (const std::size_t n : {1, 5, 37}) {
      const Problem p(50, n);
      Doubles costs;
      const Model expected = plain::descend(p.x, p.y, 0.1, 10, costs);
      const Descent run = descend_stochastic(
          p.x, p.y, {.alpha = 0.1, .decay = 0, .batch_size = 99});
      CHECK(get_max_difference(run.model.w, expected.w) < 1e-13);
      CHECK(get_max_difference(run.costs, costs) < 1e-13);
    }
  });
}

TEST_CASE("the stochastic rate decays with each step, across epochs") {
  // With x = 0 and y = 1, step t multiplies the error by 1 − rate.
  const Descent run = descend_stochastic(
      Matrix(3, 1, 0.0), Doubles(3, 1.0),
      {.alpha = 0.5, .decay = 1, .batch_size = 2, .epochs = 2});
  const double error =
      (1 - 0.5) * (1 - 0.5 / 2) * (1 - 0.5 / 3) * (1 - 0.5 / 4);
  CHECK_THAT(run.model.b, WithinRel(1 - error, 1e-14));
}

TEST_CASE("stochastic descent nears the minimum, the same way for a seed") {
  const Problem p(3000, 6);
  const Descent run = descend_stochastic(p.x, p.y);
  CHECK(run.final_cost < 1.01 * curvature(p.x, p.y).minimum_cost);
  CHECK(descend_stochastic(p.x, p.y).model.w == run.model.w);
  CHECK(descend_stochastic(p.x, p.y, {.seed = 2}).model.w != run.model.w);

  const Descent diverged = descend_stochastic(p.x, p.y, {.alpha = 50});
  CHECK(diverged.outcome == Outcome::diverged);
  CHECK(std::isfinite(cost(p.x, p.y, diverged.model)));
}

TEST_CASE("a diagnosis covers the iterations beyond the recorded costs") {
  const Matrix x{{-1}, {0}, {1}};
  const Doubles y{1, 4, 5};
  DescentOptions options{.alpha = 2e-5, .iterations = 120'000};
  CHECK(diagnose(descend(x, y, options)) == Diagnosis::still_falling);
  options.iterations = 1'200'000;
  CHECK(diagnose(descend(x, y, options)) == Diagnosis::settled);
  options.tolerance = 1e-3;
  const Descent converged = descend(x, y, options);
  REQUIRE(converged.iterations > max_recorded_costs);
  CHECK(diagnose(converged) == Diagnosis::settled);

  Descent late_rise{.costs = Doubles(max_recorded_costs, 1.0),
                    .initial_cost = 2,
                    .final_cost = 1.5,
                    .iterations = 200'000};
  CHECK(diagnose(late_rise) == Diagnosis::fell_then_rose);
}
