#include "tools/fit/report.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "tools/fit/formatting.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/diagnostics.hpp"

namespace lanefit::workflow {
namespace {

using namespace kit;

std::string_view get_separator_name(table::Separator separator) {
  constexpr const char* names[] = {"tabs", "semicolons", "vertical bars",
                                   "commas"};
  return is_aligned(separator) ? "aligned spaces" : names[int(separator)];
}

std::string format_verdict(const Analysis& analysis, double loo_rmse,
                           double baseline_rmse) {
  const Fit& fit = analysis.fit;
  // Ridge can always come within a hair of the mean, by ignoring the
  // features.
  const bool useless = loo_rmse > 0.99 * baseline_rmse;
  const bool overfits = loo_rmse > 1.2 * fit.rmse;
  if (!fit.severe_warnings.empty() && (overfits || useless)) {
    return "The warning above may be the cause.";
  }
  const std::string advice =
      fmt::format("Try {}, or {}.",
                  analysis.options.request.degree > 1 ? "a lower `--degree`"
                                                      : "fewer features",
                  fit.ridge ? "more rows" : "`--ridge auto`");
  if (useless) {
    return "So it does **no better than the mean**: do not rely on it. " +
           (overfits ? "It is **overfitting**. " + advice
                     : "Try other features, or a curve with `--degree`.");
  }
  return overfits
             ? "It does over a fifth worse on new rows than on its own, a "
               "sign of **overfitting**. " +
                   advice
             : "There is no sign of overfitting.";
}

// The fit passes through a row of leverage 1, such as the only one with its
// label, and the others say nothing about it. They can still be tested.
void write_partial_loo_error(Document& page, const Analysis& analysis,
                             double baseline_rmse) {
  const Uncertainty& exact = analysis.fit.exact;
  std::vector<std::string> unit_leverage_lines;
  std::vector<double> residuals;
  for (std::size_t i = 0; i < exact.errors.size(); ++i) {
    if (const std::optional<double> residual = exact.loo_residual(i)) {
      residuals.push_back(*residual);
    } else {
      unit_leverage_lines.push_back(
          std::to_string(analysis.problem.lines[i]));
    }
  }
  if (residuals.size() < unit_leverage_lines.size()) {
    page.say("There are too few rows to tell how it would do on new ones.");
    return;
  }
  const ColumnSummary summary = summarize(residuals);
  const double loo_rmse = std::hypot(summary.mean, summary.deviation);
  page.say(
      "No other row is like {} {}, so the fit must pass through there, and "
      "the leave-one-out error is undefined. Over the other rows it is {}, "
      "where always guessing the mean misses by {}. {}",
      unit_leverage_lines.size() == 1 ? "line" : "lines",
      kit::format_list(unit_leverage_lines, 5), format_rounded(loo_rmse),
      format_rounded(baseline_rmse),
      format_verdict(analysis, loo_rmse, baseline_rmse));
}

void write_solver_summary(Document& page, const Analysis& analysis) {
  const Fit& fit = analysis.fit;
  if (fit.descent && fit.descent->converged) {
    page.say("Descent converged to the exact fit in {}, at α = {:.3g}.",
             format_count(fit.descent->run.iterations, "step"),
             fit.descent->alpha);
  }
  if (!fit.ridge) return;
  const bool chosen =
      analysis.options.ridge && !analysis.options.ridge->lambda;
  if (*fit.ridge == 0) {
    page.say("{}λ = 0, which is plain least squares.",
             chosen ? "No penalty lowers the leave-one-out error, so " : "");
    return;
  }
  const std::optional<double> plain = fit.exact.leave_one_out_rmse;
  page.say("This is a **ridge** model with λ = {}{}.{}",
           format_rounded(*fit.ridge),
           chosen ? ", chosen for the least leave-one-out error, which "
                    "flatters that error a little"
                  : "",
           plain && fit.has_independent_rows
               ? fmt::format(" With no penalty, new rows are missed by {}.",
                             format_rounded(*plain))
               : "");
}

}  // namespace

void write_accuracy(Document& page, const Analysis& analysis) {
  const Fit& fit = analysis.fit;
  write_solver_summary(page, analysis);
  if (!fit.r2 || (fit.reproduces_target && fit.is_least_squares)) return;
  const std::string training_summary = fmt::format(
      "On its own rows, the model misses {} by about {} (RMSE; R² = {:.4f}).",
      format_name(analysis.problem.target), format_rounded(fit.rmse),
      *fit.r2);
  // The mean's own leave-one-out error: each row has a leverage of 1/m.
  const auto m = static_cast<double>(analysis.problem.data.y.size());
  const double baseline_rmse = fit.target.deviation * m / (m - 1);
  if (fit.cv_rmse) {
    page.say(
        "{} On new rows, expect {} (leave-one-out), where always guessing "
        "the mean misses by {}. {}",
        training_summary, format_rounded(*fit.cv_rmse),
        format_rounded(baseline_rmse),
        format_verdict(analysis, *fit.cv_rmse, baseline_rmse));
    return;
  }
  page.paragraph(training_summary);
  if (fit.is_least_squares && fit.has_independent_rows)
    write_partial_loo_error(page, analysis, baseline_rmse);
}

void write_input_summary(Document& page, const Problem& problem) {
  page.say(
      "{} has {} and {}, separated by {}, {}. The fit predicts {} from {}, "
      "on {}.",
      escape_markup(problem.file), format_count(problem.rows_read, "row"),
      format_count(problem.columns_read, "column"),
      get_separator_name(problem.separator),
      problem.has_header ? "under a header of names" : "with no header",
      format_name(problem.target),
      format_count(problem.data.x.cols(), "feature"),
      format_count(problem.data.x.rows(), "row"));
  write_warnings(page, problem.warnings);
}

void write_predictions(Document& page, const Analysis& analysis) {
  const Predictions& predictions = analysis.predictions;
  if (analysis.options.predict.empty()) return;
  page.section("Predictions");
  page.say("One answer for each row of {}.", escape_markup(predictions.file));
  Table answers{.header = {"line", format_label(analysis.problem.target)}};
  for (std::size_t i = 0; i < predictions.values.size(); ++i) {
    const double value = predictions.values[i];
    answers.rows.push_back(
        {std::to_string(predictions.lines[i]),
         std::isnan(value) ? "none" : format_rounded(value, 6)});
  }
  page.table(answers);
  write_warnings(page, predictions.warnings);
}

void write_report(Document& page, const Analysis& analysis) {
  const Problem& problem = analysis.problem;
  const Fit& fit = analysis.fit;
  page.section("The result");
  // Where most rows were lost, the reader's first warning says so.
  if (2 * problem.data.y.size() < problem.rows_read) {
    page.paragraph(escape_markup(problem.warnings.front()));
  }
  for (const std::string& severe_warning : fit.severe_warnings) {
    page.say("**Warning.** {}", escape_markup(severe_warning));
  }
  write_accuracy(page, analysis);
  write_key_features(page, problem, fit);
  write_warnings(page, fit.warnings);

  page.section("What was read");
  write_input_summary(page, problem);
  page.section("The weights, largest effect first");
  write_weights(page, problem, fit);
  // Otherwise the residuals are rounding errors.
  if (fit.rmse > negligible_fraction * fit.target.deviation && fit.r2) {
    page.section("The residuals");
    write_residuals(page, problem, fit);
  }
  write_predictions(page, analysis);
}

}  // namespace lanefit::workflow
