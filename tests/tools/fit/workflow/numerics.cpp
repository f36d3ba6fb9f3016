#include <fmt/format.h>

#include <cmath>

#include "tests/tools/fit/workflow/support.hpp"

namespace {

// The table of x(i) and y(i), for i from 0.
template <typename X, typename Y>
std::string make_table(int rows, X x, Y y) {
  std::string text = "x,y\n";
  for (int i = 0; i < rows; ++i) {
    text += fmt::format("{},{}\n", x(i), y(i));
  }
  return text;
}

}  // namespace

TEST_CASE("weights are reported for plain powers") {
  const std::string text = make_table(
      30, [](double i) { return i; },
      [](double x) { return 7 - 2 * x + 0.5 * x * x + 0.25 * x * x * x; });
  for (const Solver solver : {Solver::exact, Solver::descent}) {
    const Json report = get_report(text, {{.degree = 3}, solver});
    check_close(report["intercept"], 7, 1e-7);
    check_close(report["weights"].at("x"), -2, 1e-7);
    check_close(report["weights"].at("x^2"), 0.5, 1e-7);
    check_close(report["weights"].at("x^3"), 0.25, 1e-7);
    CHECK(report["warnings"].size() == 1);
    CHECK_THAT(join_warnings(report), ContainsSubstring("computed exactly"));
  }
}

TEST_CASE("a cubic in a timestamp predicts correctly") {
  const auto evaluate_cubic = [](double t) {
    return 3 + t * (1 + t * (0.5 - t / 64));
  };
  const std::string text = make_table(
      40, [](double i) { return 1.75e9 + i; }, evaluate_cubic);
  for (const Solver solver : {Solver::exact, Solver::descent}) {
    const Json report =
        get_report(text, {{.degree = 3}, solver, "x\n1750000050\n"});
    check_close(report["predictions"].at(0), evaluate_cubic(50), 1e-8);
    CHECK_THAT(join_warnings(report), ContainsSubstring("nearly cancel"));
  }
}

TEST_CASE("units make no difference to either solver") {
  const auto fit_in_units = [](double x_unit, double y_unit, Solver solver) {
    return get_report(
        make_table(
            20, [=](double i) { return (i + 1) * x_unit; },
            [=](double i) { return (3 * i + std::sin(i)) * y_unit; }),
        {.solver = solver});
  };
  const Json plain = fit_in_units(1, 1, Solver::exact);
  const std::pair<double, double> units[] = {
      {1e-15, 1}, {1, 1e-15}, {1e-200, 1e-200}, {1e200, 1e200}, {1e18, 1e-9}};
  for (const auto& [x_unit, y_unit] : units) {
    for (const Solver solver : {Solver::exact, Solver::descent}) {
      INFO(x_unit << " and " << y_unit);
      const Json report = fit_in_units(x_unit, y_unit, solver);
      check_close(report["weights"].at("x"),
                  plain["weights"]["x"].get<double>() * y_unit / x_unit);
      check_close(report["rmse"], plain["rmse"].get<double>() * y_unit);
      check_close(report["r2"], plain["r2"]);
      check_close(report["cv_rmse"], plain["cv_rmse"].get<double>() * y_unit);
      CHECK(report["warnings"].empty());
    }
  }
}

TEST_CASE("descent says when a high power defeats it") {
  const std::string text = make_table(
      60, [](double i) { return i; },
      [](double i) { return std::sin(i / 3); });
  const Json exact = get_report(text, {{.degree = 20}});
  CHECK(exact["rmse"].get<double>() < 1e-4);
  CHECK_THAT(
      join_warnings(get_report(text, {{.degree = 20}, Solver::descent})),
      ContainsSubstring("did not converge"));
}

TEST_CASE("a weight that no double can hold is refused, not shown as 0") {
  for (const double unit : {1e-300, 1e300}) {
    const std::string text = make_table(
        9, [=](double i) { return i * unit; },
        [](double i) { return i * i; });
    CHECK_THROWS_WITH(get_report(text, {{.degree = 2}}),
                      ContainsSubstring("beyond the range"));
  }
}

TEST_CASE("powers that rounding has merged are refused, not fitted badly") {
  const std::string text = make_table(
      60, [](double i) { return std::exp(i / 3); },
      [](double i) { return i; });
  CHECK_THROWS_WITH(get_report(text, {{.degree = 20}}),
                    ContainsSubstring("cannot tell its powers apart"));
}

TEST_CASE("a 0-or-1 column gets no powers, and names never collide") {
  const Json report = get_report(
      "x,x^2,y\n1,0,3\n2,1,5\n3,1,4\n4,0,9\n5,0,7\n6,1,1\n", {{.degree = 2}});
  CHECK(report["weights"].size() == 3);
  CHECK(report["weights"].contains("x^2'"));
  CHECK_THAT(join_warnings(report), ContainsSubstring("takes only 2 values"));
}

TEST_CASE("leaving rows out exposes a fit to noise") {
  const std::string text = make_table(
      25, [](double i) { return i; },
      [](double i) { return std::sin(i * i * 7); });
  const Json plain = get_report(text, {{.degree = 14}});
  CHECK(plain["rmse"].get<double>() < 0.6);
  CHECK(plain["cv_rmse"].get<double>() > 10);
  const Json penalized =
      get_report(text, {.request = {.degree = 14}, .ridge = Penalty{}});
  CHECK(penalized["cv_rmse"].get<double>() < 1);
}
