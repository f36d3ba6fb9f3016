// Each figure must be that of the model which is reported, or null.

#include <fmt/format.h>

#include <cmath>

#include "tests/tools/fit/workflow/support.hpp"

namespace {

// A noisy cubic. Its powers may be written out as columns of their own.
std::string make_cubic(double start, bool with_powers = false) {
  std::string text = with_powers ? "x,x^2,x^3,z,y\n" : "x,z,y\n";
  for (int i = 0; i < 30; ++i) {
    const double x = start + i;
    text += with_powers ? fmt::format("{},{},{},", x, x * x, x * x * x)
                        : fmt::format("{},", x);
    text += fmt::format("{},{}\n", i * 7 % 5,
                        i * i * (0.1 + i / 500.0) + std::sin(i * i));
  }
  return text;
}

void check_same_errors(const Json& report, const Json& expected) {
  for (const char* kind : {"standard_errors", "robust_standard_errors"}) {
    for (const auto& error : expected.at(kind).items()) {
      check_close(report[kind].at(error.key()), error.value(), 1e-8);
    }
  }
  for (const char* key : {"intercept_standard_error", "cv_rmse"}) {
    check_close(report[key], expected.at(key), 1e-8);
  }
}

void check_no_errors(const Json& report) {
  for (const char* kind : {"standard_errors", "robust_standard_errors"}) {
    CHECK(report.at(kind).size() == report["weights"].size());
    for (const Json& error : report[kind])
      CHECK(error.is_null());
  }
  CHECK(report.at("intercept_standard_error").is_null());
}

}  // namespace

TEST_CASE("a curve's standard errors are those of its plain powers") {
  for (const Solver solver : {Solver::exact, Solver::descent}) {
    // "z" would get powers too.
    check_same_errors(
        get_report(make_cubic(20), {{.drop = {"z"}, .degree = 3}, solver}),
        get_report(make_cubic(20, true), {{.drop = {"z"}}}));
  }
}

TEST_CASE("far from zero, only the highest power has a standard error") {
  const Json near = get_report(make_cubic(0), {{.degree = 3}});
  const Json far = get_report(make_cubic(1.75e9), {{.degree = 3}});
  for (const char* kind : {"standard_errors", "robust_standard_errors"}) {
    CHECK(far[kind].at("x").is_null());
    CHECK(far[kind].at("x^2").is_null());
    check_close(far[kind].at("x^3"), near[kind].at("x^3"), 1e-8);
  }
  CHECK(far.at("intercept_standard_error").is_null());
  CHECK_THAT(join_warnings(far), ContainsSubstring("no standard error"));
}

TEST_CASE("a ridge model has its own error, and no standard errors") {
  const std::string text = make_cubic(0);
  const Json plain = get_report(text);
  CHECK(plain.at("ridge").is_null());
  const Json zero = get_report(text, {.ridge = Penalty{0.0}});
  CHECK(zero["ridge"] == 0);
  check_same_errors(zero, plain);

  const Json report =
      get_report(text, {.predict = "x,z\n10,0\n", .ridge = Penalty{30.0}});
  CHECK(report["ridge"] == 30);
  check_no_errors(report);
  CHECK(report["rmse"] > plain["rmse"]);
  CHECK(report["r2"] < plain["r2"]);
  CHECK(report["cv_rmse"] > plain["cv_rmse"]);
  check_close(report["predictions"].at(0),
              report["intercept"].get<double>() +
                  10 * report["weights"]["x"].get<double>());
  CHECK(get_report(text, {.ridge = Penalty{}})["cv_rmse"] <=
        plain["cv_rmse"]);
  CHECK_THROWS_WITH(
      get_report(text, {.solver = Solver::descent, .ridge = Penalty{}}),
      ContainsSubstring("--solver descent"));
}

TEST_CASE("descent that stops short borrows nothing from least squares") {
  const Json report = get_report(
      make_cubic(0), {{.drop = {"z"}, .degree = 20}, Solver::descent});
  CHECK_THAT(join_warnings(report), ContainsSubstring("did not converge"));
  check_no_errors(report);
  CHECK(report.at("cv_rmse").is_null());
}

TEST_CASE("what the rows cannot tell is null") {
  const Json no_spare = get_report("a,b,y\n1,5,2\n2,3,7\n4,4,1\n");
  check_no_errors(no_spare);
  CHECK(no_spare.at("cv_rmse").is_null());
  CHECK_THAT(join_warnings(no_spare), !ContainsSubstring("computed exactly"));

  const Json single_label_row = get_report(
      "x,c,y\n1,p,2\n2,p,7\n4,p,6\n5,p,9\n3,q,1\n", {{.categories = {"c"}}});
  CHECK(single_label_row["standard_errors"].at("c=q").is_number());
  CHECK(single_label_row["robust_standard_errors"].at("c=q").is_null());
  CHECK(single_label_row["robust_standard_errors"].at("x").is_number());
  CHECK(single_label_row.at("cv_rmse").is_null());
}

TEST_CASE("a near-sum of features is named, and a column's powers are not") {
  std::string text = "a,b,both,y\n";
  for (int i = 0; i < 40; ++i) {
    const double a = std::sin(i), b = std::cos(i * i);
    text += fmt::format("{},{},{},{}\n", a, b, a + b + std::sin(i * 5) / 100,
                        a + std::sin(i * 3));
  }
  CHECK_THAT(join_warnings(get_report(text)),
             ContainsSubstring("\"both\" can each nearly be computed"));
  CHECK(get_report(make_cubic(20), {{.drop = {"z"}, .degree = 7}})["warnings"]
            .empty());
}
