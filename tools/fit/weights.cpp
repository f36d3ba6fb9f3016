// Which features matter, and how sure that is.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "tools/fit/formatting.hpp"
#include "tools/fit/report.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/diagnostics.hpp"

namespace lanefit::workflow {
namespace {

using namespace kit;

struct RankedInput {
  const Input* input = nullptr;
  double effect = 0.0;
};

std::vector<RankedInput> rank_by_effect(const Problem& problem,
                                        const Fit& fit) {
  const std::vector<double> effect = compute_effects(
      problem.design, problem.data.x, fit.predictor.weights());
  std::vector<RankedInput> ranking;
  for (std::size_t k = 0; k < effect.size(); ++k) {
    const bool rounding =
        effect[k] < negligible_fraction * fit.target.deviation;
    ranking.push_back({&problem.design.inputs[k], rounding ? 0 : effect[k]});
  }
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](const RankedInput& a, const RankedInput& b) {
                     return a.effect > b.effect;
                   });
  return ranking;
}

// A perfect fit has no noise to measure, and its intervals are only rounding.
bool has_intervals(const Fit& fit) {
  return fit.is_least_squares && fit.has_independent_rows && fit.r2 &&
         !fit.reproduces_target && fit.exact.degrees_of_freedom > 0;
}

// Half the width of a 95% interval.
std::optional<double> compute_margin(const Fit& fit,
                                     std::optional<double> error) {
  const std::optional<double> t = t_multiplier(fit.exact.degrees_of_freedom);
  if (!has_intervals(fit) || !error || !t) return std::nullopt;
  return *t * *error;
}

// A lower power's weight is the curve's shape at x = 0, which may be far from
// any row. Whether it is 0 says nothing of whether the column matters.
bool is_lower_power(const Input& input, std::size_t j) {
  return input.is_curve() && j + 1 < input.first_feature + input.features;
}

bool is_consistent_with_zero(const Fit& fit, std::size_t j) {
  return compute_margin(fit, fit.standard_errors.robust.w[j]) >=
         std::abs(fit.model.w[j]);
}

// Whether the column's effect rests on anything but chance. A curve is judged
// by its centered powers, which describe it where the rows are.
bool is_significant(const Fit& fit, const Input& input) {
  for (std::size_t k = 0; k < input.features; ++k) {
    const std::size_t j = input.first_feature + k;
    const std::optional<double> margin =
        compute_margin(fit, fit.exact.robust.w[j]);
    if (margin && *margin < std::abs(fit.exact.fit.model.w[j])) return true;
  }
  return false;
}

std::string format_interval(double weight, std::optional<double> margin) {
  if (!margin) return "";
  // Enough digits to tell the ends apart.
  const double digits =
      std::clamp(2 + std::log10(std::abs(weight / *margin) + 1), 3.0, 12.0);
  const int shown = *margin > 0 ? static_cast<int>(digits) : 3;
  return format_rounded(weight - *margin, shown) + " to " +
         format_rounded(weight + *margin, shown);
}

std::string get_remark(const Fit& fit, const RankedInput& column,
                       std::size_t j) {
  const Input& input = *column.input;
  if (!input.is_category() && input.summary.deviation == 0) return "constant";
  if (!(fit.ridge > 0) && !fit.exact.variance_inflation[j])
    return "not unique";
  if (fit.reproduces_target && column.effect == 0) return "plays no part";
  if (is_lower_power(input, j)) return "in a curve";
  if (is_consistent_with_zero(fit, j)) return "could be 0";
  if (has_intervals(fit) && !fit.standard_errors.robust.w[j])
    return input.baseline_row_count == 1 ? "baseline has 1 row"
                                         : "rests on 1 row";
  return "";
}

std::string describe_weight(const Fit& fit, const Input& input) {
  if (input.is_category() || input.is_curve()) return "";
  const double weight = fit.model.w[input.first_feature];
  return fmt::format(": the prediction {} by {} for each 1 more",
                     weight < 0 ? "falls" : "rises",
                     format_rounded(std::abs(weight)));
}

struct Term {
  std::string name;
  double weight = 0.0;
  std::optional<double> standard_error;
};

// Feature j as it is printed: a plain power, unless no number of digits would
// let those reproduce the model.
Term get_term(const Problem& problem, const Fit& fit, const Input& input,
              std::size_t j) {
  if (!fit.plain_powers_cancel || !input.is_curve()) {
    return {problem.design.names[j], fit.model.w[j],
            fit.standard_errors.robust.w[j]};
  }
  Term term{problem.design.names[j], fit.encoded_model.w[j],
            fit.exact.robust.w[j]};
  const int power = static_cast<int>(j - input.first_feature) + 1;
  if (power == 1) return term;
  term.name =
      fmt::format("({}{:+})^{}", input.column.name, -input.center, power);
  const int exponent = -power * std::ilogb(input.scale);
  term.weight = std::ldexp(term.weight, exponent);
  if (term.standard_error)
    term.standard_error = std::ldexp(*term.standard_error, exponent);
  return term;
}

void drop_empty_columns(Table& table) {
  for (auto k = std::ssize(table.header); k-- > 0;) {
    const auto is_empty = [k](const auto& row) {
      return row.begin()[k].empty();
    };
    if (!std::all_of(table.rows.begin(), table.rows.end(), is_empty))
      continue;
    table.header.erase(table.header.begin() + k);
    for (auto& row : table.rows)
      row.erase(row.begin() + k);
  }
}

void write_weight_notes(Document& page, const Problem& problem,
                        const Fit& fit) {
  std::string notes;
  if (has_intervals(fit)) {
    notes = " The intervals allow for heteroscedasticity (HC3).";
  } else if (fit.ridge > 0) {
    notes =
        " Ridge pulls weights toward 0 on purpose, so they have no "
        "intervals.";
  }
  bool has_curves = false;
  std::vector<std::string> baselines;
  for (const Input& input : problem.design.inputs) {
    has_curves = has_curves || input.is_curve();
    if (!input.is_category()) continue;
    baselines.push_back(
        format_name(input.column.name + "=" + input.column.labels[0]));
  }
  if (!baselines.empty()) {
    notes += fmt::format(" Labels are compared with {}.",
                         kit::format_list(baselines, baselines.size()));
  }
  page.say(
      "A weight is the change in the prediction for 1 more of its feature, "
      "with **all the others fixed**. It shows what goes together, not what "
      "causes what. The effect is how far a column typically moves the "
      "prediction.{}{}",
      notes,
      has_curves ? " A column's powers make one curve: read them together."
                 : "");
}

}  // namespace

void write_key_features(Document& page, const Problem& problem,
                        const Fit& fit) {
  const bool predicts = fit.cv_rmse && *fit.cv_rmse < fit.target.deviation;
  std::string strongest;
  std::vector<std::string> insignificant;
  bool has_larger_effect = false;
  for (const auto& [input, effect] : rank_by_effect(problem, fit)) {
    const bool is_relevant =
        fit.ridge > 0 ? predicts && effect > 0 : is_significant(fit, *input);
    if (is_relevant && strongest.empty()) {
      strongest = fmt::format(
          "{}{} counts most{}. ",
          has_larger_effect ? "Of the columns with a clear effect, " : "",
          format_name(input->column.name), describe_weight(fit, *input));
    }
    has_larger_effect = true;
    for (std::size_t k = 0; k < input->features; ++k) {
      const std::size_t j = input->first_feature + k;
      if (is_consistent_with_zero(fit, j) && !is_lower_power(*input, j))
        insignificant.push_back(format_name(problem.design.names[j]));
    }
  }
  if (!insignificant.empty()) {
    const bool several = insignificant.size() > 1;
    page.say(
        "{}The {} of {} **cannot be told from zero**: these rows do not even "
        "settle {}.{}",
        strongest, several ? "weights" : "weight",
        kit::format_list(insignificant), several ? "their signs" : "its sign",
        several && strongest.empty() && predicts
            ? " Together the features do predict. More rows, or fewer "
              "features, may show which of them matter."
            : "");
  } else if (!strongest.empty()) {
    page.paragraph(strongest);
  }
}

void write_weights(Document& page, const Problem& problem, const Fit& fit) {
  const int digits =
      count_digits_to_print(problem.design, fit.model, fit.target.deviation);
  Table weights{
      .header = {"feature", "effect", "weight", "95% interval", ""}};
  for (const RankedInput& column : rank_by_effect(problem, fit)) {
    for (std::size_t k = 0; k < column.input->features; ++k) {
      const std::size_t j = column.input->first_feature + k;
      const Term term = get_term(problem, fit, *column.input, j);
      weights.rows.push_back(
          {format_label(term.name),
           k == 0 ? format_rounded(column.effect) : "",
           format_rounded(term.weight, digits),
           format_interval(term.weight,
                           compute_margin(fit, term.standard_error)),
           get_remark(fit, column, j)});
    }
  }
  const double b =
      (fit.plain_powers_cancel ? fit.encoded_model : fit.model).b;
  weights.rows.push_back(
      {"(intercept)", "", format_rounded(b, digits), "", ""});
  drop_empty_columns(weights);
  page.table(weights);
  write_weight_notes(page, problem, fit);
}

}  // namespace lanefit::workflow
