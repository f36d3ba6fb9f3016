#include "tools/fit/workflow/independence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "lanefit/features.hpp"
#include "lanefit/vectors.hpp"

namespace lanefit::workflow {
namespace {

// About 4,000 rows, chosen by a hash of the leverage. That depends on the
// features alone, so a row and its duplicates are in the sample together.
std::vector<std::size_t> sample_rows(Values leverages) {
  const std::uint32_t max_hash = UINT32_MAX / (leverages.size() / 4096 + 1);
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < leverages.size(); ++i) {
    const auto bits =
        std::bit_cast<std::uint32_t>(static_cast<float>(leverages[i]));
    if (bits * 2'654'435'761U <= max_hash) rows.push_back(i);
  }
  return rows;
}

// Whether the features are whole numbers, with fewer possible combinations
// than there are rows.
bool has_few_combinations(const Problem& problem) {
  double count = 1.0;
  for (const Input& input : problem.design.inputs) {
    const double range = input.summary.max - input.summary.min;
    count *= 1 + (input.is_category() ? static_cast<double>(input.features)
                                      : range);
  }
  return count < static_cast<double>(problem.data.y.size()) &&
         std::ranges::all_of(problem.data.x.values(), [](double value) {
           return value == std::floor(value);
         });
}

// With a few discrete columns, independent rows are equal by chance. Then the
// multiplicities have no common factor, and unless the features determine the
// target, equal features occur with different targets too.
std::optional<std::string> find_duplicate_rows(const Problem& problem,
                                               Values leverages) {
  const Dataset& data = problem.data;
  std::vector<std::size_t> rows = sample_rows(leverages);
  const auto has_same_features = [&](std::size_t a, std::size_t b) {
    return std::ranges::equal(data.x.row(a), data.x.row(b));
  };
  std::ranges::sort(rows, [&](std::size_t a, std::size_t b) {
    return has_same_features(a, b) ? data.y[a] < data.y[b]
                                   : std::ranges::lexicographical_compare(
                                         data.x.row(a), data.x.row(b));
  });
  std::size_t distinct_rows = 0, distinct_features = 0;
  std::size_t duplicate_count = 0, common_factor = 0;
  for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    const std::size_t row = rows[begin];
    while (end < rows.size() && data.y[rows[end]] == data.y[row] &&
           has_same_features(rows[end], row))
      ++end;
    ++distinct_rows;
    distinct_features +=
        begin == 0 || !has_same_features(rows[begin - 1], row);
    if (end - begin > 1) duplicate_count += end - begin;
    common_factor = std::gcd(common_factor, end - begin);
  }
  constexpr std::size_t min_distinct_rows = 10;
  if (2 * duplicate_count <= rows.size() ||
      distinct_rows < min_distinct_rows ||
      (common_factor == 1 && (20 * distinct_features < 19 * distinct_rows ||
                              has_few_combinations(problem))))
    return {};
  return fmt::format(
      "Most rows are duplicates: about {}% equal another row in every column "
      "that is fitted. Keep one of each.",
      100 * duplicate_count / rows.size());
}

// How a column changes from each row to the next.
struct Series {
  Series(table::ColumnView values, double deviation) {
    double squares = 0.0;
    for (std::size_t i = 1; deviation > 0 && i < values.size(); ++i) {
      const double step = (values[i] - values[i - 1]) / deviation;
      squares += step * step;
      rise_count += step > 0;
      fall_count += step < 0;
    }
    // The squares' mean is Durbin and Watson's statistic.
    if (deviation > 0)
      autocorrelation = 1 - squares / static_cast<double>(2 * values.size());
  }
  Series(Values values, double deviation)
      : Series({{values.data(), values.size(), 1}}, deviation) {}

  double autocorrelation = 0.0;  // at lag 1
  std::size_t rise_count = 0, fall_count = 0;
};

// Sorted groups give residuals that are a level plus noise, and these differ
// as much after one row as after four. A random walk moves twice as far.
bool resembles_random_walk(Values errors) {
  double near_distance = 0.0, far_distance = 0.0;
  for (std::size_t i = 4; i < errors.size(); ++i) {
    near_distance += std::abs(errors[i] - errors[i - 1]);
    far_distance += std::abs(errors[i] - errors[i - 4]);
  }
  return far_distance > 1.5 * near_distance;
}

// In a table sorted by `input`, a missing curve also makes neighbouring
// residuals alike. A few more powers of the input then remove the pattern.
bool is_explained_by_curve(MatrixView x, const Input& input, Values errors,
                           double rmse) {
  std::vector<double> z_scores = column(x, input.first_feature);
  for (double& value : z_scores)
    value = (value - input.summary.mean) / input.summary.deviation;
  const Matrix powers =
      polynomial(z_scores, static_cast<int>(input.features) + 3);
  std::vector<double> remainder =
      predict(powers, least_squares(powers, errors).model);
  update(remainder, 1.0, errors);
  const double deviation = summarize(remainder).deviation;
  return deviation < 0.22 * rmse ||  // 95% of the variance is explained
         Series(remainder, deviation).autocorrelation < 0.4;
}

std::optional<std::string> find_autocorrelation(const Problem& problem,
                                                Values errors, double rmse) {
  const MatrixView x = problem.data.x;
  const auto m = static_cast<double>(x.rows);
  // Independent residuals scatter round 0 by 1/√m. Tables that are grouped by
  // place or by year reach about 0.6.
  const double autocorrelation = Series(errors, rmse).autocorrelation;
  if (autocorrelation < std::max(0.65, 3 / std::sqrt(m))) return {};

  const Input* smoothest = nullptr;
  Series feature(Values(), 0);
  for (const Input& input : problem.design.inputs) {
    if (input.is_category()) continue;
    const Series series({x, input.first_feature}, input.summary.deviation);
    if (series.autocorrelation <= feature.autocorrelation) continue;
    smoothest = &input;
    feature = series;
  }
  // A weight's true variance is (1 + ρ)/(1 − ρ) times the formula's, where ρ
  // is this product. A feature that only marks sorted groups does not count.
  const double product =
      2 * (feature.rise_count + feature.fall_count) > x.rows
          ? autocorrelation * feature.autocorrelation
          : 0.0;
  // Sorting by the target, even within groups, correlates any residuals. It
  // leaves the product low, as the features then hold the noise.
  const Series target(problem.data.y, 1);
  const bool is_sorted =
      5 * std::min(target.rise_count, target.fall_count) <= x.rows;
  const bool is_time_series =
      is_sorted ? product > 0.75
                : product > 0.6 || resembles_random_walk(errors);
  if (!is_time_series || (smoothest != nullptr &&
                          is_explained_by_curve(x, *smoothest, errors, rmse)))
    return {};
  return fmt::format(
      "The residuals are autocorrelated: each resembles the one before it "
      "(lag-1 autocorrelation {:.2f}), as in a time series. Unrelated series "
      "often seem related; try fitting their changes from row to row.",
      autocorrelation);
}

}  // namespace

std::optional<std::string> find_row_dependence(const Problem& problem,
                                               const Uncertainty& exact) {
  if (auto warning = find_duplicate_rows(problem, exact.leverages))
    return warning;
  const auto m = static_cast<double>(exact.errors.size());
  const double rmse =
      exact.noise.value_or(0.0) *
      std::sqrt(static_cast<double>(exact.degrees_of_freedom) / m);
  return find_autocorrelation(problem, exact.errors, rmse);
}

}  // namespace lanefit::workflow
