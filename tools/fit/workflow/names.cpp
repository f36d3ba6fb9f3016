#include "tools/fit/workflow/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "kit/text/text.hpp"
#include "tools/fit/table/message.hpp"

namespace lanefit::workflow {

std::optional<std::size_t> find_column_by_name(
    const table::Sheet& sheet, std::string_view name,
    const std::string table::Column::*spelling) {
  for (std::size_t j = 0; j < sheet.columns.size(); ++j) {
    if (sheet.columns[j].*spelling == name) return j;
  }
  const std::string folded = kit::fold_case(name);
  std::optional<std::size_t> found;
  for (std::size_t j = 0; j < sheet.columns.size(); ++j) {
    if (kit::fold_case(sheet.columns[j].*spelling) != folded) continue;
    if (found) return std::nullopt;
    found = j;
  }
  return found;
}

std::optional<std::size_t> match_column(const table::Sheet& sheet,
                                        std::string_view argument) {
  argument = table::trim_whitespace(argument);
  for (const auto spelling :
       {&table::Column::raw_name, &table::Column::name}) {
    if (const auto index = find_column_by_name(sheet, argument, spelling))
      return index;
  }
  std::size_t number = 0;
  const char* end = argument.data() + argument.size();
  if (std::from_chars(argument.data(), end, number).ptr != end ||
      number < 1 || number > sheet.columns.size())
    return std::nullopt;
  return number - 1;
}

std::size_t find_column(const table::Sheet& sheet,
                        std::string_view argument) {
  const std::optional<std::size_t> index = match_column(sheet, argument);
  if (!index) throw_unknown_column(sheet, table::trim_whitespace(argument));
  return *index;
}

std::vector<std::size_t> find_columns(
    const table::Sheet& sheet, const std::vector<std::string>& argument) {
  std::vector<std::size_t> found;
  const auto add_column = [&](std::string_view name) {
    const std::size_t j = find_column(sheet, name);
    if (std::count(found.begin(), found.end(), j) == 0) found.push_back(j);
  };
  for (const std::string& item : argument) {
    // A name may itself hold a comma, as in "area, m2".
    if (item.empty() || match_column(sheet, item)) {
      add_column(item);
      continue;
    }
    std::istringstream list(item);
    for (std::string name; std::getline(list, name, ',');)
      add_column(name);
  }
  return found;
}

void throw_unknown_column(const table::Sheet& sheet,
                          std::string_view argument) {
  std::vector<std::string> names;
  bool is_utf8 = kit::sanitize_utf8(argument) == argument;
  names.reserve(sheet.columns.size());
  for (const table::Column& column : sheet.columns) {
    names.push_back(table::quote_text(column.name));
    is_utf8 = is_utf8 && column.name == column.raw_name;
  }
  throw table::InputError(fmt::format(
      "{} has no column {}. {} {}.{}", sheet.file,
      table::quote_text(argument),
      sheet.has_header ? "Its columns are"
                       : "It has no header, so its columns are",
      kit::format_list(names, 200),
      is_utf8 ? ""
              : " Some names are not UTF-8, and may differ in bytes that "
                "cannot be shown. Save as \"CSV UTF-8\" to see them."));
}

}  // namespace lanefit::workflow
