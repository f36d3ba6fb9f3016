#include "tools/fit/workflow/missing_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/columns.hpp"
#include "tools/fit/workflow/names.hpp"

namespace lanefit::workflow {
namespace {

using table::Column;
using table::ColumnView;
using table::quote_text;
using table::Sheet;

std::string format_missing_option(const Column& column,
                                  std::string_view text) {
  return "--missing=" +
         table::quote_argument(fmt::format("{}={}", column.name, text));
}

// A number's digits, without the zeros at either end.
std::string get_significant_digits(double value) {
  std::string digits = fmt::format("{:.11e}", std::abs(value)).substr(0, 13);
  std::erase(digits, '.');
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

// 99, 999.9, 9998, −9, −888, or the end of a 16-bit number's range.
bool is_typical_code(double value) {
  const double size = std::abs(value);
  if (size == 32767 || size == 32768 || size == 65535 || value == -9)
    return true;
  const std::string digits = get_significant_digits(value);
  if (size < 9 || digits.size() < 2) return false;
  const std::size_t run =
      std::min(digits.find_first_not_of(digits[0]), digits.size());
  if (digits[0] != '9')
    return run == digits.size() && (run > 2 || value < -70);
  return run == digits.size() ||
         (run + 1 == digits.size() && digits.back() >= '6');
}

// −1, −200, −1e30: common as codes, but also as values.
bool is_round_negative(double value) {
  return value <= -1 && get_significant_digits(value).size() == 1;
}

// The values at one end of a column that are written like codes and have no
// close neighbour that is not. `sign` is −1 for the low end.
std::set<double> find_candidate_codes(ColumnView values, double extreme,
                                      double sign) {
  if (!is_typical_code(extreme) && !(sign < 0 && is_round_negative(extreme)))
    return {};
  std::set<double> found{extreme};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    if (value == extreme ||
        sign * value < sign * extreme - std::abs(extreme) / 4)
      continue;
    if (found.contains(value)) continue;
    if (!is_typical_code(value)) return {};
    found.insert(value);
  }
  return found;
}

bool is_far(double code, std::size_t count, Values others) {
  const ColumnSummary rest = summarize(others);
  const double nearest = code < rest.min ? rest.min : rest.max;
  const double gap = std::abs(code - nearest);
  const double range = rest.max - rest.min;
  // Beside 19.99 and 49.99, 99.99 is a price.
  if (range == 0 ||
      (code > 0 && get_significant_digits(nearest).ends_with("99") &&
       !is_typical_code(nearest)))
    return false;
  const bool large = std::abs(code) >= 97;
  if (gap > 3 * range) return large || count > 1 || code == -9;
  const auto at_nearest = std::count(others.begin(), others.end(), nearest);
  const bool mostly_zeros = 2 * at_nearest >= std::ssize(others);
  if (!is_typical_code(code) && (!large || count == 1 || mostly_zeros))
    return false;
  if (gap > range && (code < 0 || count > 1)) return true;
  // The only negative value, among values that seem unable to be negative.
  if (code > 0 || !large || rest.min < 0) return false;
  if (is_typical_code(code)) return count > 1 || code < -99;
  return 2 * gap > rest.mean - rest.min;
}

[[noreturn]] void throw_code_error(const Sheet& sheet, const Column& column,
                                   ColumnView view, double code,
                                   const Column& fitted_column,
                                   const ColumnSummary& others) {
  const std::vector<double> values = copy_column(view);
  const auto row =
      std::find(values.begin(), values.end(), code) - values.begin();
  throw table::InputError(fmt::format(
      "{0}: {1}, in {2}, is far from the other values, which run from {3} to "
      "{4}. Add {5} if it is a code for a missing value, or --as-is if it is "
      "real.",
      table::format_location(sheet.file, sheet.lines[row], column.name), code,
      kit::format_count(std::count(values.begin(), values.end(), code),
                        "row"),
      others.min, others.max,
      format_missing_option(fitted_column, fmt::to_string(code))));
}

// Why `label` seems to mean a missing value, or nothing.
std::string find_evidence_of_missing(const Sheet& sheet, const Input& input,
                                     const std::string& label) {
  for (const Column& column : sheet.columns) {
    if (column.kind != Column::Kind::text &&
        column.missing_spellings.contains(label))
      return "it is one in " + quote_text(column.name);
  }
  const std::vector<std::string>& labels = input.column.labels;
  return std::ranges::any_of(labels, table::is_number) &&
                 std::ranges::none_of(labels, table::is_word)
             ? "the other labels are numbers"
             : "";
}

}  // namespace

std::vector<table::Expectation> assign_missing_spellings(
    const Sheet& outline, const std::vector<std::string>& arguments) {
  std::vector<table::Expectation> expected(outline.columns.size());
  for (const std::string& argument : arguments) {
    // A column's name may itself hold an equals sign.
    std::size_t equals = argument.find('=');
    while (equals != argument.npos &&
           !match_column(outline, argument.substr(0, equals)))
      equals = argument.find('=', equals + 1);
    // What starts like <=5 or =NA() is no misspelt name.
    if (equals == argument.npos && argument.find_first_of("<>=") != 0)
      equals = argument.find('=');
    if (equals == argument.npos) {
      for (table::Expectation& column : expected)
        column.missing.push_back(argument);
    } else {
      expected[find_column(outline, argument.substr(0, equals))]
          .missing.push_back(argument.substr(equals + 1));
    }
  }
  return expected;
}

void check_for_codes(const Sheet& sheet, const Column& column,
                     ColumnView values, const ColumnSummary& summary) {
  std::set<double> codes = find_candidate_codes(values, summary.min, -1);
  codes.merge(find_candidate_codes(values, summary.max, 1));
  if (codes.empty() || column.unit == table::date_unit) return;
  std::vector<double> others = copy_column(values);
  std::map<double, std::size_t> counts;
  for (const double code : codes)
    counts[code] = std::erase(others, code);
  constexpr std::size_t min_value_count = 4;
  if (others.size() < min_value_count) return;
  for (const auto& [code, count] : counts) {
    if (is_far(code, count, others))
      throw_code_error(sheet, column, values, code, column,
                       summarize(others));
  }
}

void check_new_rows_for_codes(const Sheet& sheet, const Column& column,
                              const Input& input) {
  const ColumnSummary& fitted = input.summary;
  // Asking about 99 or −100 is only extrapolation.
  const double range = fitted.max - fitted.min;
  const ColumnView values = sheet.values(column);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    const bool far = value < std::min(fitted.min - range, -98.0) ||
                     value > std::max(fitted.max + 3 * range, 9998.0);
    if (far && is_typical_code(value))
      throw_code_error(sheet, column, values, value, input.column, fitted);
  }
}

void check_for_missing_labels(const Sheet& sheet, const Input& input,
                              Warnings& warnings) {
  const Column& column = sheet.columns[input.position];
  for (const std::string& label : input.column.labels) {
    if (table::read_cell(label).kind != table::Cell::Kind::missing) continue;
    const std::string option = format_missing_option(column, label);
    const std::string evidence =
        find_evidence_of_missing(sheet, input, label);
    if (evidence.empty()) {
      warnings.push_back(fmt::format(
          "Read {} in {} as a label. If it is a missing value, add {}.",
          quote_text(label), quote_text(column.name), option));
      continue;
    }
    const ColumnView codes = sheet.values(column);
    std::size_t row = 0;
    while (column.labels[static_cast<std::size_t>(codes[row])] != label)
      ++row;
    throw table::InputError(fmt::format(
        "{}: {} may be a missing value, since {}. Add {} if it is, or "
        "--as-is if it is a label.",
        table::format_location(sheet.file, sheet.lines[row], column.name),
        quote_text(label), evidence, option));
  }
}

}  // namespace lanefit::workflow
