#include "tools/fit/workflow/outliers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/diagnostics.hpp"

namespace lanefit::workflow {
namespace {

using table::quote_text;
using RowSet = std::set<std::size_t>;

// Equal outliers hide each other from any test that leaves one row out, so
// this one looks at the column alone.
void find_extreme_values(const Problem& problem, std::string_view name,
                         table::ColumnView values,
                         const ColumnSummary& summary, RowSet& reported,
                         Warnings& warnings) {
  std::vector<double> sample;
  for (std::size_t i = 0; i < values.size(); i += values.size() / 256 + 1)
    sample.push_back(values[i]);
  std::ranges::sort(sample);
  double low = sample[sample.size() / 4];
  double high = sample[sample.size() - 1 - sample.size() / 4];
  // A column that is mostly one value, such as 0, is judged by the others.
  if (low == high && std::erase(sample, low) > 0 && !sample.empty()) {
    low = std::min(low, sample[sample.size() / 4]);
    high = std::max(high, sample[sample.size() - 1 - sample.size() / 4]);
  }
  const double margin = 100 * (high - low);
  // An outlier matters if it inflates the column's σ tenfold.
  if (margin == 0 || 10 * summary.deviation < margin) return;

  std::vector<std::string> lines;
  double first_value = 0.0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (low - margin <= values[i] && values[i] <= high + margin) continue;
    if (lines.empty()) first_value = values[i];
    lines.push_back(std::to_string(problem.lines[i]));
    reported.insert(i);
  }
  if (lines.empty()) return;
  warnings.push_back(fmt::format(
      "Line {0} has an extreme value: its {1} is {2:.15g}, where half of the "
      "rows lie between {3:.6g} and {4:.6g}.{5} Such a value outweighs all "
      "the others in its column. Correct it, use --skip {6}, or fit the "
      "column's logarithm.",
      lines[0], quote_text(name), first_value, low, high,
      lines.size() == 1 ? ""
                        : fmt::format(" Lines {} are all that far out.",
                                      kit::format_list(lines)),
      fmt::join(
          std::span(lines).first(std::min<std::size_t>(lines.size(), 20)),
          ",")));
}

void find_large_residuals(const Problem& problem, const Uncertainty& exact,
                          RowSet& reported, Warnings& warnings) {
  const std::size_t m = exact.errors.size();
  const double noise = exact.noise.value_or(0.0);
  if (exact.degrees_of_freedom < 2 || noise == 0) return;
  // With normal noise, 1 table in 100 has a row beyond this t.
  const double t = t_multiplier(exact.degrees_of_freedom - 1,
                                1 - 0.01 / static_cast<double>(m))
                       .value_or(0.0);
  // Leaving a row out removes e²/(1 − h) from Σe², and its t is a function of
  // that fraction. Real noise has long tails, so a large table always has
  // rows beyond t: the fraction must be large enough to matter, too.
  const auto spare = static_cast<double>(exact.degrees_of_freedom);
  const double limit = std::max(t * t / (t * t + spare - 1), 0.1);
  for (std::size_t i = 0; i < m; ++i) {
    // Skips most rows quickly: with h < 0.5, 1/(1 − h) is under 2.
    if (exact.leverages[i] < 0.5 &&
        2 * std::pow(exact.errors[i] / noise, 2) < limit * spare)
      continue;
    const double residual = exact.loo_residual(i).value_or(0.0);
    const double fraction =
        std::pow(residual / noise, 2) * exact.one_minus_leverage(i) / spare;
    if (fraction <= limit || !reported.insert(i).second) continue;
    const double y = problem.data.y[i];
    warnings.push_back(fmt::format(
        "Line {0} is far from the rest: its {1} is {2:.10g}, where the other "
        "rows suggest {3}. It alone causes {4:.0f}% of the squared error. "
        "Look for a mistyped value on it, and correct that or use --skip "
        "{0}.",
        problem.lines[i], quote_text(problem.target), y,
        format_rounded(y - residual, 4), std::floor(100 * fraction)));
  }
}

// A leverage of exactly 1 has other causes, such as a label with one row.
void find_high_leverages(const Problem& problem, const Uncertainty& exact,
                         const RowSet& reported, Warnings& warnings) {
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < exact.leverages.size(); ++i) {
    if (exact.leverages[i] > 0.9999 && exact.one_minus_leverage(i) > 0 &&
        !reported.contains(i))
      lines.push_back(std::to_string(problem.lines[i]));
  }
  // With few rows to spare, most leverages are near 1.
  if (lines.empty() || exact.degrees_of_freedom < exact.fit.rank) return;
  warnings.push_back(fmt::format(
      "{} {} a leverage of almost 1: no other row has such features, so the "
      "fit passes through there whatever the target. Look for a mistyped "
      "value.",
      (lines.size() == 1 ? "Line " : "Lines ") + kit::format_list(lines),
      lines.size() == 1 ? "has" : "have"));
}

}  // namespace

void find_outliers(const Problem& problem, const Uncertainty& exact,
                   const ColumnSummary& target, Warnings& warnings) {
  RowSet reported;
  for (const Input& input : problem.design.inputs) {
    if (input.is_category()) continue;
    find_extreme_values(problem, input.column.name,
                        {problem.data.x, input.first_feature}, input.summary,
                        reported, warnings);
  }
  const Values y = problem.data.y;
  find_extreme_values(problem, problem.target, {{y.data(), y.size(), 1}},
                      target, reported, warnings);
  find_large_residuals(problem, exact, reported, warnings);
  find_high_leverages(problem, exact, reported, warnings);
}

}  // namespace lanefit::workflow
