#include "tools/fit/workflow/column_roles.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/fit/workflow/columns.hpp"
#include "tools/fit/workflow/dates.hpp"
#include "tools/fit/workflow/names.hpp"

namespace lanefit::workflow {
namespace {

using table::Column;
using table::ColumnView;
using table::is_listed;
using table::Sheet;

// "PassengerId" and "passenger_id" both give "passenger id".
std::string normalize_name(std::string_view name) {
  std::string words;
  char previous = ' ';
  for (char c : name) {
    if (c == '_' || c == '.' || c == '-') c = ' ';
    if ('A' <= c && c <= 'Z' && 'a' <= previous && previous <= 'z')
      words += ' ';
    if (c != ' ' || previous != ' ') words += c;
    previous = c;
  }
  return table::to_ascii_lowercase(table::trim_whitespace(words));
}

template <typename Test>
bool all_values_satisfy(const Sheet& sheet, const Column& column, Test test) {
  if (column.kind != Column::Kind::numbers || !column.error.empty())
    return false;
  const ColumnView values = sheet.values(column);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i]) && !test(values[i])) return false;
  }
  return true;
}

bool is_whole(double value) {
  return value == std::floor(value);
}

// By its name, and by the first rows under it.
bool has_identifier_name(const Sheet& sheet, std::size_t j) {
  constexpr std::string_view identifiers =
      "|id|identifier|pid|uid|userid|rowid|serial|serial no|"
      "serial number|";
  constexpr std::string_view row_numbers =
      "|#|no|nr|num|number|index|idx|key|obs|observation|order|record|row|"
      "rownum|case|line|seq|sno|s no|sl no|sr no|level 0|index level 0|";
  // What R's packages and pandas call the index that they wrote unnamed.
  constexpr std::string_view index_names =
      "|row name|row names|rowname|rownames|";
  constexpr std::string_view entity_names =
      "|account|case|customer|employee|invoice|order|patient|record|"
      "student|";
  const Column& column = sheet.columns[j];
  const std::string name = normalize_name(column.name);
  if (j == 0 && sheet.has_header && (!column.named || column.name == "...1"))
    return true;
  if (is_listed(name, index_names) || column.name.starts_with("Unnamed: 0"))
    return true;
  if (name.ends_with(" id") || name.starts_with("id ")) return true;

  ColumnView head = sheet.values(column);
  head.table = head.table.slice(0, std::min<std::size_t>(head.size(), 1000));
  std::vector<double> first = copy_column(head);
  std::erase_if(first, [](double value) { return std::isnan(value); });
  // R's read.csv names an index X, but so does a table of X and Y.
  const bool is_generated =
      column.name.starts_with("...") ||
      (j == 0 && is_listed(name, "|v1|column1|") &&
       sheet.columns.size() > 2 && !find_column_by_name(sheet, "V2") &&
       !find_column_by_name(sheet, "Column2")) ||
      ((column.name == "X" || column.name.starts_with("X.")) &&
       sheet.columns.size() > 2 && !find_column_by_name(sheet, "Y"));
  if (is_listed(name, row_numbers) || name.starts_with("row ") ||
      is_generated) {
    // Row numbers stay distinct and dense when a table is sorted or filtered.
    if (first.empty()) return false;
    const auto [min, max] = std::ranges::minmax(first);
    return std::set(first.begin(), first.end()).size() == first.size() &&
           max - min < 2 * static_cast<double>(sheet.rows());
  }
  const bool is_entity_number =
      is_listed(name.substr(0, name.find(' ')), entity_names) &&
      (name.ends_with(" no") || name.ends_with(" number"));
  // A subject may have several rows, but "ID" is also an inner diameter.
  return (is_listed(name, identifiers) || is_entity_number) &&
         (std::is_sorted(first.begin(), first.end()) ||
          10 * std::set(first.begin(), first.end()).size() >=
              9 * first.size());
}

}  // namespace

bool is_identifier(const Sheet& sheet, std::size_t j) {
  return has_identifier_name(sheet, j) &&
         all_values_satisfy(sheet, sheet.columns[j], is_whole);
}

bool is_categorical_text(const Column& column) {
  const std::vector<std::string>& words = column.examples;
  const std::set<std::string> distinct(words.begin(), words.end());
  const bool like_date =
      words[0].size() > 6 &&
      words[0].find_first_not_of("0123456789-/.:+ TZ") == std::string::npos;
  return !like_date && 3 * distinct.size() <= 2 * words.size();
}

bool holds_dates(const Sheet& sheet, const Column& column) {
  if (column.kind == Column::Kind::text) {
    const std::string_view unit = table::read_date(column.examples[0]).unit;
    return unit == table::date_unit || unit == table::unordered_date_unit;
  }
  constexpr std::string_view periods =
      "|day|week|month|period|datum|fecha|datetime|timestamp|";
  const std::string name = normalize_name(column.name);
  const bool says_date =
      (" " + name + " ").find(" date ") != std::string::npos;
  const bool has_date_name = says_date || is_listed(name, periods);
  // A spreadsheet counts days from 1900: up to 73,050, these are 1927 to
  // 2099. Beyond lie 240131 and 31012024, whose order is anyone's guess.
  const auto is_day_number = [says_date](double value) {
    return 10'000 <= value && value <= (says_date ? 31'122'100 : 73'050);
  };
  return holds_packed_dates(sheet, column) ||
         (has_date_name && !name.ends_with(" to date") &&
          all_values_satisfy(sheet, column, is_day_number));
}

}  // namespace lanefit::workflow
