#include "tools/fit/workflow/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/fit/table/message.hpp"

namespace lanefit::workflow {
namespace {

using kit::format_list;
using table::quote_text;

// The upper triangle of the correlations among the inputs' first features.
Matrix compute_correlations(MatrixView x,
                            const std::vector<const Input*>& inputs) {
  const std::size_t n = inputs.size();
  Matrix r(n, n, 0.0);
  std::vector<double> z(n);
  for (std::size_t i = 0; n > 1 && i < x.rows; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      const ColumnSummary& column = inputs[j]->summary;
      z[j] =
          (x(i, inputs[j]->first_feature) - column.mean) / column.deviation;
    }
    for (std::size_t j = 0; j < n; ++j) {
      const double weighted_z = z[j] / static_cast<double>(x.rows);
      for (std::size_t k = j + 1; k < n; ++k)
        r(j, k) += weighted_z * z[k];
    }
  }
  return r;
}

}  // namespace

void explain_rank(const Problem& problem, const LeastSquares& exact,
                  bool penalized, Warnings& warnings) {
  const std::size_t m = problem.data.x.rows();
  const std::size_t n = problem.data.x.cols();
  if (n >= m && !penalized) {
    warnings.push_back(fmt::format(
        "There are {} features {} rows ({}, {}): too few rows to settle the "
        "weights and the intercept. Many models fit equally well, and this "
        "one may say little about new rows.",
        n > m ? "more" : "as many", n > m ? "than" : "as",
        kit::format_count(n, "feature"), kit::format_count(m, "row")));
  } else if (exact.rank + 1 == m && !penalized) {
    warnings.push_back(fmt::format(
        "With {} for {} and an intercept, the model can pass through every "
        "row whatever they hold. A perfect fit proves nothing here.",
        kit::format_count(m, "row"), kit::format_count(n, "feature")));
  }

  const auto quote_name = [&](std::size_t j) {
    return quote_text(problem.design.names[j]);
  };
  std::vector<std::string> constant;
  for (const Dependency& dependency : exact.dependencies) {
    if (dependency.on.empty()) {
      constant.push_back(quote_name(dependency.column));
      continue;
    }
    // Short of rows, any column is a weighted sum of enough others.
    if (n >= m && dependency.on.size() > 1) continue;
    std::vector<std::string> others(dependency.on.size());
    std::transform(dependency.on.begin(), dependency.on.end(), others.begin(),
                   quote_name);
    warnings.push_back(fmt::format(
        "{} {} {}{}, so it adds nothing. {}", quote_name(dependency.column),
        others.size() == 1 ? "duplicates" : "can be computed from",
        format_list(others, 20),
        others.size() == 1 ? ", apart from any change of units" : "",
        penalized ? "The penalty shares the weight among these columns."
                  : "The predictions are sound, but these dependent columns "
                    "can share their weight in many ways. Leave one out to "
                    "make the weights unique."));
  }
  if (!constant.empty()) {
    warnings.push_back(fmt::format(
        "{} {} constant. A column that never changes explains nothing, so "
        "its weight is 0.",
        format_list(constant, 200), constant.size() == 1 ? "is" : "are"));
  }
}

void find_collinear_features(const Problem& problem, const Uncertainty& exact,
                             Warnings& warnings) {
  // A correlation of 0.95 inflates a variance over tenfold, so most tables
  // have no suspects, and need no pass over their rows.
  std::vector<const Input*> candidates;
  for (const Input& input : problem.design.inputs) {
    if (!input.is_category() &&
        exact.variance_inflation[input.first_feature] > 10) {
      candidates.push_back(&input);
    }
  }
  const Matrix r = compute_correlations(problem.data.x, candidates);
  std::vector<bool> named(candidates.size());
  std::vector<std::string> collinear_names;
  for (std::size_t j = 0; j < candidates.size(); ++j) {
    if (named[j]) continue;
    const Input& input = *candidates[j];
    std::vector<std::string> near_duplicates{quote_text(input.column.name)};
    double weakest = 1.0;
    for (std::size_t k = j + 1; k < candidates.size(); ++k) {
      if (std::abs(r(j, k)) < 0.95) continue;
      named[k] = true;
      near_duplicates.push_back(quote_text(candidates[k]->column.name));
      if (std::abs(r(j, k)) < std::abs(weakest)) weakest = r(j, k);
    }
    if (near_duplicates.size() > 1) {
      warnings.push_back(fmt::format(
          "{} are near-copies (correlation {:.4f}). Together they may matter "
          "a lot, but the rows can hardly tell their weights apart. That "
          "does not "
          "harm predictions. To read a weight, keep one and --drop the rest.",
          format_list(near_duplicates), weakest));
    } else if (!input.is_curve() &&  // powers are always much alike
               exact.variance_inflation[input.first_feature] > 100) {
      collinear_names.push_back(near_duplicates[0]);
    }
  }
  if (!collinear_names.empty()) {
    warnings.push_back(fmt::format(
        "{} can {}nearly be computed from other features, which makes a "
        "weight over ten times less sure. The predictions do not suffer.",
        format_list(collinear_names),
        collinear_names.size() > 1 ? "each " : ""));
  }
}

std::string describe_exact_fit(const Problem& problem, const Model& exact,
                               double target_deviation) {
  const std::vector<double> effect =
      compute_effects(problem.design, problem.data.x, exact.w);
  std::vector<std::string> parts;
  for (std::size_t k = 0; k < effect.size(); ++k) {
    if (effect[k] > negligible_fraction * target_deviation)
      parts.push_back(quote_text(problem.design.inputs[k].column.name));
  }
  return fmt::format(
      "The target {} can be computed exactly from {}. Measured data are "
      "never so tidy. If it was worked out from {}, as a total is, the fit "
      "has only found that formula: --drop {} to learn something new.",
      quote_text(problem.target), format_list(parts),
      parts.size() == 1 ? "that column" : "those columns",
      parts.size() == 1 ? "it" : "them");
}

std::string format_rounded(double value, int digits) {
  const double size = std::abs(value);
  return std::pow(10, digits) - 0.5 <= size && size < 1e15
             ? kit::format_integer(value)
             : fmt::format("{:.{}g}", value + 0.0, digits);
}

}  // namespace lanefit::workflow
