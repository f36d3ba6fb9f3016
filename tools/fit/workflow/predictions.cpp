#include "tools/fit/workflow/predictions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/columns.hpp"
#include "tools/fit/workflow/dates.hpp"
#include "tools/fit/workflow/missing_values.hpp"
#include "tools/fit/workflow/names.hpp"

namespace lanefit::workflow {
namespace {

using table::Column;
using table::InputError;
using table::quote_text;
using table::Sheet;

// Where `input` is in the new file.
std::size_t locate_input(const Input& input, const Sheet& outline,
                         const Problem& problem) {
  if (outline.has_header || problem.has_header) {
    const auto found = find_column_by_name(outline, input.column.raw_name);
    if (!found) throw_unknown_column(outline, input.column.raw_name);
    return *found;
  }
  // Neither file has names: expect the same columns, or the inputs alone.
  const std::vector<Input>& inputs = problem.design.inputs;
  if (outline.columns.size() == problem.columns_read) return input.position;
  if (outline.columns.size() == inputs.size()) {
    return std::count_if(inputs.begin(), inputs.end(), [&](const Input& in) {
      return in.position < input.position;
    });
  }
  throw InputError(fmt::format(
      "{} has {} and no header. Give it all the columns of {}, or only the "
      "{} that the fit uses.",
      outline.file, kit::format_count(outline.columns.size(), "column"),
      problem.file, inputs.size()));
}

// A bare 12 may stand for $12 or 12 kg, but 0.12 and 12% are not alike.
void check_same_units(const Column& column, const Column& trained,
                      const std::string& file) {
  const auto are_incompatible = [](const std::string& a,
                                   const std::string& b) {
    return a != b && (a == "%" || b == "%" || (!a.empty() && !b.empty()));
  };
  const bool has_values = column.kind != Column::Kind::empty;
  if (has_values && (are_incompatible(column.unit, trained.unit) ||
                     are_incompatible(column.currency, trained.currency))) {
    throw InputError(fmt::format(
        "{}: column {} is written like {}, but the model was fitted to "
        "numbers like {}. Use the same unit in both files.",
        file, quote_text(column.name),
        quote_text(column.currency + "12" + column.unit),
        quote_text(trained.currency + "12" + trained.unit)));
  }
}

// An input's column in the new file, and its values as they were read.
struct NewColumn {
  const Input* input = nullptr;
  const Column* column = nullptr;
  std::vector<double> values;
};

// The reason that `row` has no features, or nothing.
std::string find_unusable_cell(std::size_t row,
                               const std::vector<NewColumn>& new_columns) {
  for (const auto& [input, column, values] : new_columns) {
    if (std::isnan(values[row])) {
      if (input->features == 0) continue;
      return fmt::format("{} is missing", quote_text(column->name));
    }
    if (!input->is_category()) continue;
    const std::string& label =
        column->labels[static_cast<std::size_t>(values[row])];
    if (std::ranges::count(input->column.labels, label) == 0) {
      return fmt::format("the fit never saw {} in {}", quote_text(label),
                         quote_text(column->name));
    }
  }
  return {};
}

std::string explain_ambiguity(const Problem& problem) {
  return problem.data.x.cols() >= problem.data.x.rows()
             ? "with so few training rows, equally good models predict "
               "different values. Use fewer features, or --ridge auto"
             : "it breaks a dependency among the training columns, or "
               "changes "
               "a constant one, so equally good models predict different "
               "values";
}

std::string find_value_out_of_range(
    std::size_t row, const std::vector<NewColumn>& new_columns) {
  for (const auto& [input, column, values] : new_columns) {
    const double min = input->summary.min, max = input->summary.max;
    const double margin = (max - min) / 2;
    if (input->is_category() ||
        (min - margin <= values[row] && values[row] <= max + margin))
      continue;
    return fmt::format(
        "{} is far outside the training data{}", quote_text(column->name),
        input->column.unit == table::date_unit
            ? ""
            : fmt::format(", which run from {} to {}", min, max));
  }
  return {};
}

// Names the first few rows of one kind, and counts them all.
class RowWarnings {
 public:
  RowWarnings(std::string_view prefix, Predictions& predictions)
      : prefix_(prefix), predictions_(predictions) {}

  void add(std::size_t row, std::string_view reason) {
    if (++row_count_ > max_named_rows) return;
    predictions_.warnings.push_back(fmt::format(
        "{} {}: {}.", prefix_,
        table::format_location(predictions_.file, predictions_.lines[row]),
        reason));
  }
  void add_total() {
    if (row_count_ <= max_named_rows) return;
    predictions_.warnings.push_back(
        fmt::format("{} {} of {} in all.", prefix_,
                    kit::format_count(row_count_, "row"), predictions_.file));
  }

 private:
  static constexpr std::size_t max_named_rows = 10;

  std::string_view prefix_;
  Predictions& predictions_;
  std::size_t row_count_ = 0;
};

}  // namespace

Predictions predict_file(const Source& source, const Problem& problem,
                         const Fit& fit) {
  table::ReadOptions options = problem.reading;
  options.is_prediction_input = true;
  options.skip.clear();
  // A title's length is particular to its file.
  if (options.header_line.value_or(0) > 1) options.header_line.reset();
  table::Reader reader(*source.stream, source.name, options);

  // A few rows seldom prove a decimal mark, so the first file's is evidence,
  // unless another separator shows that another program wrote this one.
  // Tabs show no such thing: any spreadsheet pastes them.
  const Sheet& outline = reader.outline();
  const bool has_same_origin = outline.separator == problem.separator ||
                               outline.columns.size() == 1 ||
                               outline.separator == table::Separator::tab;
  const Design& design = problem.design;
  std::vector<table::Expectation> expected(outline.columns.size());
  std::vector<std::size_t> positions;
  for (const Input& input : design.inputs) {
    const std::size_t j = locate_input(input, outline, problem);
    // The inputs "A" and "a" cannot both be this file's "a".
    if (std::count(positions.begin(), positions.end(), j) > 0) {
      throw InputError(fmt::format(
          "{}: column {} matches two columns of {}. Give it both.",
          outline.file, quote_text(outline.columns[j].name), problem.file));
    }
    positions.push_back(j);
    expected[j].missing = problem.expected[input.position].missing;
    expected[j].categories = input.is_category();
    expected[j].dates = input.column.unit == table::date_unit;
    if (has_same_origin) expected[j].decimal = input.column.decimal;
  }
  for (const Input& input : design.constant_categories) {
    if (const auto j = find_column_by_name(outline, input.column.raw_name))
      expected[*j] = problem.expected[input.position];
  }
  Sheet sheet = std::move(reader).read(expected);
  if (sheet.rows() == 0) {
    throw InputError(sheet.file + " has no rows to predict.");
  }

  Predictions predictions{
      .file = sheet.file, .lines = sheet.lines, .warnings = sheet.warnings};
  std::vector<NewColumn> new_columns;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    const Input& input = design.inputs[k];
    Column& column = sheet.columns[positions[k]];
    if (!column.error.empty()) throw InputError(column.error);
    if (input.column.unit == table::date_unit)
      convert_dates(sheet, column, input.column.date_order);
    check_same_units(column, input.column, sheet.file);
    if (!options.as_is && !input.is_category())
      check_new_rows_for_codes(sheet, column, input);
    if (!column.remark.empty()) predictions.warnings.push_back(column.remark);
    new_columns.push_back(
        {&input, &column, copy_column(sheet.values(column))});
  }

  // A column with one label has no feature, and need not be in this file.
  for (const Input& input : design.constant_categories) {
    if (const auto j = find_column_by_name(sheet, input.column.raw_name)) {
      const Column& column = sheet.columns[*j];
      new_columns.push_back(
          {&input, &column, copy_column(sheet.values(column))});
    }
  }

  const Matrix x = encode_features(design, sheet, positions);
  predictions.values = fit.predictor(x);
  const double max_leverage = std::ranges::max(fit.exact.leverages);
  RowWarnings unanswered("No prediction for", predictions);
  RowWarnings extrapolated("Extrapolation for", predictions);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    double& value = predictions.values[i];
    std::string reason = find_unusable_cell(i, new_columns);
    if (reason.empty() && !std::isfinite(value))
      reason = "the answer is too large for a double to hold";
    std::optional<double> leverage;
    if (reason.empty()) leverage = fit.exact.compute_leverage(x.row(i));
    // A penalty leaves only one best model, and so one prediction.
    if (reason.empty() && !leverage && !(fit.ridge > 0))
      reason = explain_ambiguity(problem);
    if (!reason.empty()) {
      value = std::numeric_limits<double>::quiet_NaN();
      unanswered.add(i, reason);
      continue;
    }
    reason = find_value_out_of_range(i, new_columns);
    if (reason.empty() && leverage > 3 * max_leverage)
      reason = "its combination of values is far outside the training data";
    if (!reason.empty()) extrapolated.add(i, reason);
  }
  unanswered.add_total();
  extrapolated.add_total();
  return predictions;
}

}  // namespace lanefit::workflow
