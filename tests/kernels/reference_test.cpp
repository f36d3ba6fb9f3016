// Published answers: NIST's Statistical Reference Datasets, and the house
// prices of the Machine Learning Specialization's scaling lab.

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>

#include "support.hpp"
#include "tests/support/reference_data.hpp"

namespace {

std::vector<std::string> read_lines(const std::filesystem::path& path) {
  std::ifstream file(path);
  REQUIRE(file.is_open());
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line);
  }
  return lines;
}

Doubles parse_numbers(std::string text) {
  std::replace(text.begin(), text.end(), ',', ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<double>(stream), {}};
}

// The numbers from line `first` on, counted from 0, as columns.
std::vector<Doubles> parse_columns(const std::vector<std::string>& lines,
                                   std::size_t first) {
  std::vector<Doubles> columns(parse_numbers(lines.at(first)).size());
  for (std::size_t i = first; i < lines.size(); ++i) {
    const Doubles row = parse_numbers(lines[i]);
    for (std::size_t j = 0; j < row.size(); ++j) {
      columns.at(j).push_back(row[j]);
    }
  }
  return columns;
}

std::size_t find_line_with_prefix(const std::vector<std::string>& lines,
                                  const std::string& start) {
  const auto match = std::find_if(
      lines.begin(), lines.end(),
      [&](const std::string& line) { return line.starts_with(start); });
  REQUIRE(match != lines.end());
  return match - lines.begin();
}

// Certified values have 15 digits, so no more can be shown correct.
double count_correct_digits(double value, double certified) {
  REQUIRE(std::isfinite(value));
  return std::min(15.0,
                  -std::log10(std::abs((value - certified) / certified)));
}

}  // namespace

TEST_CASE(
    "weights are within a digit of the best, and standard errors have 7",
    "[.][nist_least_squares]") {
  // The digits of the exact solution, once the data are rounded to doubles.
  const std::pair<std::string, double> attainable_digits[] = {
      {"Norris", 14.1},   {"Pontius", 13.5},  {"NoInt1", 14.7},
      {"NoInt2", 15.0},   {"Filip", 7.6},     {"Longley", 14.6},
      {"Wampler1", 15.0}, {"Wampler2", 13.2}, {"Wampler3", 15.0},
      {"Wampler4", 15.0}, {"Wampler5", 15.0}};
  for (const auto& set : attainable_digits) {
    const auto path = get_reference_path("nist/" + set.first + ".dat");
    const auto lines = read_lines(path);
    Doubles certified, errors;  // of B0, the intercept, then of the weights
    bool intercept = false;
    for (const std::string& line : lines) {
      std::string name;
      double value = 0.0, error = 0.0;
      if (std::istringstream(line) >> name >> value >> error &&
          name[0] == 'B') {
        intercept = intercept || name == "B0";
        certified.push_back(value);
        errors.push_back(error);
      }
    }
    const auto columns = parse_columns(lines, 60);
    const int n = static_cast<int>(certified.size()) - (intercept ? 1 : 0);
    const Matrix x = columns.size() == 2
                         ? polynomial(columns[1], n)
                         : from_columns({columns.begin() + 1, columns.end()});
    for_each_target([&] {
      const Model model = least_squares(x, columns[0], {intercept}).model;
      Doubles actual = model.w;
      if (intercept) actual.insert(actual.begin(), model.b);
      double digits = 15;
      for (std::size_t j = 0; j < actual.size(); ++j) {
        digits =
            std::min(digits, count_correct_digits(actual[j], certified[j]));
      }
      CAPTURE(set.first);
      CHECK(digits >= set.second - 1);

      StandardErrors classical =
          uncertainty(x, columns[0], {intercept}).classical;
      if (intercept) classical.w.insert(classical.w.begin(), classical.b);
      for (std::size_t j = 0; j < errors.size(); ++j) {
        const double tolerance = set.first == "Filip" ? 1e-6 : 1e-7;
        CHECK_THAT(
            classical.w[j].value(),
            WithinAbs(errors[j],
                      errors[j] == 0 ? tolerance : tolerance * errors[j]));
      }
    });
  }
}

TEST_CASE("the scaler's mean and deviation are as accurate as NumPy's",
          "[.][nist_statistics]") {
  // NumPy 2.4's correct digits of the deviation, cut to two decimals. Its
  // means all have 15.
  const std::pair<std::string, double> numpy[] = {
      {"Lew", 15},         {"Lottery", 15},   {"Mavro", 13.12},
      {"Michelso", 13.84}, {"NumAcc1", 15},   {"NumAcc2", 15},
      {"NumAcc3", 9.45},   {"NumAcc4", 8.25}, {"PiDigits", 15}};
  for (const auto& set : numpy) {
    const auto path =
        get_reference_path("nist-univariate/" + set.first + ".dat");
    const auto lines = read_lines(path);
    const auto parse_certified_value = [&](const std::string& label) {
      const std::string& line = lines[find_line_with_prefix(lines, label)];
      return parse_numbers(line.substr(line.find(':') + 1)).at(0);
    };
    const Doubles values =
        parse_columns(lines, find_line_with_prefix(lines, "-----") + 1).at(0);
    const auto m = static_cast<double>(values.size());
    for_each_target([&] {
      const Scaler scaler =
          Scaler::fit(from_columns({values}), Scaling::z_score);
      const double sample_deviation =
          scaler.spread[0] * std::sqrt(m / (m - 1));
      CAPTURE(set.first);
      CHECK(count_correct_digits(scaler.center[0],
                                 parse_certified_value("Sample Mean")) == 15);
      CHECK(count_correct_digits(sample_deviation,
                                 parse_certified_value("Sample Standard")) >=
            set.second);
    });
  }
}

TEST_CASE("the scaling lab's figures are reproduced", "[.][scaling_lab]") {
  const auto path = get_reference_path("tables/houses.txt");
  const auto columns = parse_columns(read_lines(path), 1);
  const Matrix x = from_columns({columns.begin(), columns.end() - 1});
  const Doubles& y = columns.back();
  REQUIRE(y.size() == 99);
  for_each_target([&] {
    const auto run_descent = [&](double alpha) {
      return descend(x, y, {.alpha = alpha, .iterations = 10});
    };
    CHECK_THAT(run_descent(9.9e-7).costs[0], WithinAbs(9.55884e4, 0.1));
    CHECK(run_descent(9.9e-7).outcome == Outcome::diverged);
    CHECK_THAT(run_descent(9e-7).costs[0], WithinAbs(6.64616e4, 0.1));
    CHECK(run_descent(9e-7).outcome == Outcome::out_of_iterations);
    CHECK_THAT(run_descent(1e-7).costs[0], WithinAbs(4.42313e4, 0.1));
    CHECK_THAT(curvature(x, y).largest_stable_rate,
               WithinAbs(9.16403e-7, 1e-12));

    const Scaler scaler = Scaler::fit(x, Scaling::z_score);
    const Descent scaled =
        descend(scaler.apply(x), y, {.alpha = 0.1, .iterations = 1000});
    CHECK_THAT(scaled.final_cost, WithinAbs(219.207, 1e-3));
    CHECK(get_max_difference(scaled.model.w,
                             Doubles{110.56, -21.27, -32.71, -37.97}) < 0.01);
    CHECK_THAT(scaled.model.b, WithinAbs(363.16, 0.01));
    const Matrix house = scaler.apply(Matrix{{1200, 3, 1, 40}});
    CHECK_THAT(predict(house, scaled.model)[0], WithinAbs(318.709, 1e-3));
  });
}
