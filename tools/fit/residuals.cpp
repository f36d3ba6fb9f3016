// The residual plot, and the rows that deserve a look.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "tools/fit/report.hpp"
#include "tools/fit/workflow/diagnostics.hpp"

namespace lanefit::workflow {
namespace {

using namespace kit;

// Adds to `rows` the three with the largest scores, unless it has them.
void add_top_rows(const std::vector<double>& scores,
                  std::vector<std::size_t>& rows) {
  std::vector<std::size_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::size_t> largest(std::min<std::size_t>(3, order.size()));
  std::partial_sort_copy(
      order.begin(), order.end(), largest.begin(), largest.end(),
      [&](std::size_t a, std::size_t b) { return scores[a] > scores[b]; });
  for (const std::size_t i : largest) {
    if (std::find(rows.begin(), rows.end(), i) == rows.end())
      rows.push_back(i);
  }
}

std::vector<std::size_t> find_notable_rows(const Fit& fit, Values fitted,
                                           Values y) {
  std::vector<std::size_t> rows;
  std::vector<double> scores(y.size());
  for (std::size_t i = 0; i < y.size(); ++i)
    scores[i] = std::abs(fitted[i] - y[i]);
  add_top_rows(scores, rows);
  if (!fit.is_least_squares) return rows;
  for (std::size_t i = 0; i < y.size(); ++i) {
    scores[i] = fit.exact.cooks_distance(i).value_or(0.0);
  }
  add_top_rows(scores, rows);
  return rows;
}

Plot make_residual_plot(Values fitted, Values y,
                        const std::vector<std::size_t>& notable) {
  constexpr std::size_t max_points = 3000;
  const std::size_t stride = (y.size() + max_points - 1) / max_points;
  Series rows{
      .label = stride == 1 ? "rows" : fmt::format("1 row in {}", stride),
      .style = Style::points};
  Series listed{.label = "listed below", .style = Style::points};
  for (std::size_t i = 0; i < y.size(); ++i) {
    const bool is_listed =
        std::find(notable.begin(), notable.end(), i) != notable.end();
    if (!is_listed && i % stride != 0) continue;
    Series& series = is_listed ? listed : rows;
    series.x.push_back(fitted[i]);
    series.y.push_back(y[i] - fitted[i]);
  }
  return {.title = "Each row's residual against its prediction",
          .x = {.label = "predicted"},
          .y = {.label = "actual − predicted", .marks = {{.at = 0.0}}},
          .series = {rows, listed},
          .rows = 10};
}

}  // namespace

void write_residuals(Document& page, const Problem& problem, const Fit& fit) {
  const std::vector<double>& y = problem.data.y;
  const std::vector<double> fitted = fit.predictor(problem.data.x);
  const std::vector<std::size_t> notable = find_notable_rows(fit, fitted, y);
  page.figure(make_residual_plot(fitted, y, notable));
  page.say(
      "Hope for a level band. A bend calls for a curve (`--degree`), and a "
      "funnel (heteroscedasticity) means that some predictions are less "
      "sure. These rows have the largest residuals{}.",
      fit.is_least_squares
          ? " or move the fit most; a Cook's distance near 1 "
            "is a lot"
          : "");

  Table rows{.header = {"line", "actual", "predicted", "residual"}};
  if (fit.is_least_squares) rows.header.emplace_back("Cook's distance");
  for (const std::size_t i : notable) {
    rows.rows.push_back(
        {std::to_string(problem.lines[i]), format_rounded(y[i], 4),
         format_rounded(fitted[i], 4), format_rounded(y[i] - fitted[i])});
    if (!fit.is_least_squares) continue;
    const std::optional<double> distance = fit.exact.cooks_distance(i);
    rows.rows.back().push_back(distance ? format_rounded(*distance, 2)
                                        : "none");
  }
  page.table(rows);
}

}  // namespace lanefit::workflow
