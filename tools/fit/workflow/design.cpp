#include "tools/fit/workflow/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <span>

#include "kit/text/text.hpp"
#include "lanefit/vectors.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/columns.hpp"

namespace lanefit::workflow {
namespace {

using table::Column;
using table::ColumnView;
using table::quote_text;

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

// 9 sorts before 10, as does "9. Low" before "10. High", and words come last.
double get_sort_key(const std::string& label) {
  const table::Cell cell = table::read_cell(label);
  if (cell.kind == table::Cell::Kind::number) return cell.value;
  return table::is_digit(label[0])
             ? table::read_cell(
                   label.substr(0, label.find_first_not_of("0123456789")))
                   .value
             : HUGE_VAL;
}

// The labels in use, sorted so that the order of the rows cannot change the
// baseline.
void sort_labels(Input& input, const Column& column, ColumnView codes) {
  std::vector<std::size_t> counts(column.labels.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    ++counts[static_cast<std::size_t>(codes[i])];
  }
  std::map<std::pair<double, std::string>, std::size_t> sorted;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    const std::string& label = column.labels[k];
    if (counts[k] > 0) sorted[{get_sort_key(label), label}] = counts[k];
  }
  for (const auto& [key, count] : sorted) {
    input.column.labels.push_back(key.second);
  }
  input.baseline_row_count = sorted.begin()->second;
}

void plan_category(Input& input, const Column& column, ColumnView codes,
                   Warnings& warnings) {
  sort_labels(input, column, codes);
  // With a feature for every label, they would add up to the intercept's 1.
  input.features = input.column.labels.size() - 1;
  if (input.features == 0) {
    warnings.push_back(fmt::format("Left out {}: it is constant, always {}.",
                                   quote_text(column.name),
                                   quote_text(input.column.labels[0])));
  } else if (input.baseline_row_count == 1) {
    warnings.push_back(fmt::format(
        "The baseline of {}, {}, has only one row. Every other label is "
        "compared with that row, so none has a robust interval. Rename the "
        "labels so that a common one sorts first.",
        quote_text(column.name), quote_text(input.column.labels[0])));
  }
  std::map<std::string, std::string> spellings;
  for (const std::string& label : input.column.labels) {
    const auto seen =
        spellings.emplace(table::to_ascii_lowercase(label), label);
    if (seen.second) continue;
    warnings.push_back(
        fmt::format("In {}, {} and {} count as different categories.",
                    quote_text(column.name), quote_text(seen.first->second),
                    quote_text(label)));
    break;
  }
}

void plan_powers(Input& input, ColumnView values, std::size_t degree,
                 Warnings& warnings) {
  // A curve through k points needs no power above k − 1.
  std::set<double> distinct;
  for (std::size_t i = 0; i < values.size() && distinct.size() <= degree; ++i)
    distinct.insert(values[i]);
  input.features = std::max<std::size_t>(distinct.size() - 1, 1);
  if (input.features < degree) {
    warnings.push_back(fmt::format(
        "{} takes only {}, so powers above {} would add nothing and were "
        "left out.",
        quote_text(input.column.name),
        kit::format_count(distinct.size(), "value"), input.features));
  }

  if (input.features == 1) return;
  // Round numbers in binary, so that forming u seldom has to round.
  const double max_distance =
      std::max(input.summary.max - input.summary.mean,
               input.summary.mean - input.summary.min);
  input.scale = std::ldexp(1.0, std::ilogb(max_distance));
  input.center =
      std::round(input.summary.mean / input.scale * 64) / 64 * input.scale;
}

void name_features(Design& design) {
  // A file may have its own column "x^2", and that one keeps the name.
  std::set<std::string> used_names;
  for (const Input& input : design.inputs) {
    used_names.insert(input.column.name);
  }
  for (const Input& input : design.inputs) {
    const Column& column = input.column;
    for (std::size_t k = 1; k <= input.features; ++k) {
      std::string name = column.name;
      if (input.is_category() || k > 1) {
        name += input.is_category()
                    ? kit::sanitize_utf8("=" + column.labels[k])
                    : fmt::format("^{}", k);
        while (!used_names.insert(name).second)
          name += '\'';
      }
      design.names.push_back(name);
    }
  }
}

void check_size(std::size_t rows, std::size_t features) {
  if (features > max_features) {
    throw table::InputError(fmt::format(
        "the fit would have {}, more than the limit of {}. Choose fewer "
        "with --features, --categories or --degree.",
        kit::format_count(features, "feature"),
        kit::format_count(max_features, "feature")));
  }
  if (rows * features > table::max_cells) {
    throw table::InputError(fmt::format(
        "{} of {} are more than the limit of {}. Use fewer of either.",
        kit::format_count(rows, "row"),
        kit::format_count(features, "feature"),
        kit::format_count(table::max_cells, "cell")));
  }
}

// For each of `column`'s labels, its index among the input's own, or NaN.
std::vector<double> map_label_levels(const Column& column,
                                     const Input& input) {
  const std::vector<std::string>& known = input.column.labels;
  std::vector<double> levels;
  for (const std::string& label : column.labels) {
    const auto found = std::find(known.begin(), known.end(), label);
    levels.push_back(found == known.end()
                         ? unknown
                         : static_cast<double>(found - known.begin()));
  }
  return levels;
}

// These two find the cell's value in every one of its features.
void write_one_hot(Values levels, std::span<double> features) {
  const double code = features[0];
  const double level =
      std::isnan(code) ? code : levels[static_cast<std::size_t>(code)];
  std::fill(features.begin(), features.end(), std::isnan(level) ? level : 0);
  if (level >= 1) features[static_cast<std::size_t>(level) - 1] = 1.0;
}

void write_powers(const Input& input, std::span<double> features) {
  const double u = (features[0] - input.center) / input.scale;
  double power = u;
  for (double& feature : features.subspan(1)) {
    feature = power *= u;
  }
}

}  // namespace

Design plan_design(const table::Sheet& sheet,
                   const std::vector<std::size_t>& positions, int degree,
                   Warnings& warnings) {
  Design design;
  const std::vector<ColumnSummary> summaries = summarize(sheet.numbers);
  std::size_t features = 0;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    const Column& column = sheet.columns[positions[k]];
    Input input{.column = {.name = column.name,
                           .raw_name = column.raw_name,
                           .kind = column.kind,
                           .currency = column.currency,
                           .unit = column.unit,
                           .decimal = column.decimal,
                           .date_order = column.date_order},
                .position = positions[k],
                .first_feature = features,
                .summary = summaries[k]};
    if (input.is_category()) {
      plan_category(input, column, sheet.values(column), warnings);
    } else {
      plan_powers(input, sheet.values(column),
                  static_cast<std::size_t>(degree), warnings);
    }
    features += input.features;
    (input.features > 0 ? design.inputs : design.constant_categories)
        .push_back(std::move(input));
  }
  if (features == 0) {
    throw table::InputError(fmt::format("{} has nothing to predict from. {}",
                                        sheet.file, warnings.back()));
  }
  check_size(sheet.rows(), features);
  name_features(design);
  return design;
}

Matrix encode_features(const Design& design, table::Sheet& sheet,
                       const std::vector<std::size_t>& positions) {
  check_size(sheet.rows(), design.names.size());
  std::vector<std::size_t> sources;  // a column for each feature
  std::vector<std::pair<const Input*, std::vector<double>>> derived;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    const Input& input = design.inputs[k];
    sources.insert(sources.end(), input.features, positions[k]);
    if (input.is_category() || input.is_curve()) {
      derived.emplace_back(
          &input, map_label_levels(sheet.columns[positions[k]], input));
    }
  }
  keep_columns(sheet, sources);
  Matrix x = std::move(sheet.numbers);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    for (const auto& [input, levels] : derived) {
      const auto features =
          x.row(i).subspan(input->first_feature, input->features);
      if (input->is_category()) write_one_hot(levels, features);
      if (input->is_curve()) write_powers(*input, features);
    }
  }
  return x;
}

std::vector<double> compute_effects(const Design& design, MatrixView x,
                                    Values w) {
  std::vector<double> deviations;
  for (const Input& input : design.inputs) {
    const std::size_t first = input.first_feature;
    if (!input.is_category() && input.features == 1) {
      deviations.push_back(std::abs(w[first]) * input.summary.deviation);
      continue;
    }
    std::vector<double> part(x.rows);
    for (std::size_t i = 0; i < x.rows; ++i) {
      part[i] = dot(x.row(i).subspan(first, input.features),
                    w.subspan(first, input.features));
    }
    deviations.push_back(summarize(part).deviation);
  }
  return deviations;
}

}  // namespace lanefit::workflow
