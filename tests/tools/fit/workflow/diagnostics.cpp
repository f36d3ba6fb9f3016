// Dependent rows and outliers are named, and ordinary tables are not.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "tests/tools/fit/workflow/support.hpp"

namespace {

using Row = std::array<double, 2>;  // x and y

// make_row(noise) gives a row, where noise() is standard normal.
template <typename MakeRow>
std::vector<Row> generate_rows(std::size_t count, unsigned seed,
                               MakeRow make_row) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  const auto draw_noise = [&] { return normal(random); };
  std::vector<Row> rows(count);
  for (Row& row : rows)
    row = make_row(draw_noise);
  return rows;
}

std::vector<Row> generate_line(std::size_t count, unsigned seed,
                               double slope) {
  return generate_rows(count, seed, [=](auto draw_noise) {
    const double x = draw_noise();
    return Row{x, slope * x + draw_noise()};
  });
}

Json fit_rows(const std::vector<Row>& rows, const Job& job = {}) {
  std::string text = "x,y\n";
  for (const auto& [x, y] : rows)
    text += fmt::format("{},{}\n", x, y);
  return get_report(text, job);
}

void check_withheld(const std::vector<Row>& rows, const char* cause) {
  const Json report = fit_rows(rows);
  CHECK_THAT(join_warnings(report), ContainsSubstring(cause));
  CHECK(report["cv_rmse"].is_null());
  CHECK(report["standard_errors"].at("x").is_null());
  CHECK(report["robust_standard_errors"].at("x").is_null());
  CHECK(report["intercept_standard_error"].is_null());
}

void check_independent_in_any_order(std::vector<Row> rows) {
  CHECK(fit_rows(rows)["cv_rmse"].is_number());
  std::ranges::sort(rows);  // by x, and then by y
  CHECK(fit_rows(rows)["cv_rmse"].is_number());
  std::ranges::sort(rows, {}, [](const Row& row) { return -row[1]; });
  CHECK(fit_rows(rows)["cv_rmse"].is_number());
}

}  // namespace

TEST_CASE("a time series gets no claim that rests on independence") {
  for (unsigned seed = 0; seed < 10; ++seed) {
    INFO(seed);
    Row last{};
    const auto walks = generate_rows(200, seed, [&](auto draw_noise) {
      return last = {last[0] + draw_noise(), last[1] + draw_noise()};
    });
    check_withheld(walks, "autocorrelated");
    CHECK(fit_rows(walks, {{.reading = {.as_is = true}}})["cv_rmse"]
              .is_number());
    check_withheld(
        generate_rows(200, seed,
                      [&](auto draw_noise) {
                        return last = {last[0] + 1, last[1] + draw_noise()};
                      }),
        "autocorrelated");
    check_withheld(
        generate_rows(200, seed,
                      [&](auto draw_noise) {
                        return last = {draw_noise(), last[1] + draw_noise()};
                      }),
        "autocorrelated");
  }
}

TEST_CASE("duplicate rows get no claim that rests on independence") {
  for (const std::size_t count : {30, 10'000}) {
    const std::vector<Row> rows = generate_line(count, 1, 0);
    std::vector<Row> twice = rows, resampled;
    twice.insert(twice.end(), rows.begin(), rows.end());
    check_withheld(twice, "duplicates");
    std::mt19937 random(2);
    while (resampled.size() < 2 * count)
      resampled.push_back(rows[random() % count]);
    check_withheld(resampled, "duplicates");
  }
}

TEST_CASE("ordinary tables raise no alarm, sorted or not") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    INFO(seed);
    const std::size_t count = 20U << (seed % 6);
    for (const double slope : {0.0, 1.0, 5.0})
      check_independent_in_any_order(generate_line(count, seed, slope));
    // A curve that the line residuals; five doses; two ratings, often equal.
    check_independent_in_any_order(
        generate_rows(count, seed, [](auto draw_noise) {
          const double x = 3 + draw_noise();
          return Row{x, x * x + 0.1 * draw_noise()};
        }));
    check_independent_in_any_order(
        generate_rows(count, seed, [](auto draw_noise) {
          const double dose = std::clamp(std::round(draw_noise()), -2.0, 2.0);
          return Row{dose, 3 * dose + draw_noise()};
        }));
    check_independent_in_any_order(
        generate_rows(count, seed, [](auto draw_noise) {
          const double rating = std::round(draw_noise());
          return Row{rating, std::round(rating + draw_noise())};
        }));
  }
}

TEST_CASE("a target that a discrete feature determines is no duplication") {
  const auto orders = generate_rows(300, 1, [](auto draw_noise) {
    const double quantity = std::round(10 + 3 * draw_noise());
    return Row{quantity, quantity * quantity};
  });
  CHECK(fit_rows(orders)["cv_rmse"].is_number());
}

TEST_CASE("extreme values are named, even where they hide each other") {
  std::vector<Row> rows = generate_line(30, 1, 3);
  CHECK(fit_rows(rows)["warnings"].empty());
  rows[3][0] = 4.3e9;
  CHECK_THAT(join_warnings(fit_rows(rows)),
             ContainsSubstring(
                 "Line 5 has an extreme value: its \"x\" is 4300000000"));
  rows[7][0] = 4.3e9;
  CHECK_THAT(join_warnings(fit_rows(rows)), ContainsSubstring("--skip 5,9"));
  for (std::size_t i = 12; i < rows.size(); ++i)
    rows[i][0] = 0;
  rows[0][0] = rows[1][0] = 0;
  CHECK_THAT(join_warnings(fit_rows(rows)), ContainsSubstring("--skip 5,9"));

  // x has too few other values to judge by, and y agrees with the line.
  for (Row& row : rows)
    row[0] = 0;
  rows[0][0] = rows[1][0] = 1e-3;
  rows[3][0] = 1e6;
  CHECK_THAT(join_warnings(fit_rows(rows)),
             ContainsSubstring("Line 5 has a leverage of almost 1"));
}
