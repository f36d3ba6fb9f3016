#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/table/reader.hpp"

using namespace lanefit::table;
using Numbers = std::vector<double>;

inline Sheet read_sheet(const std::string& text,
                        const ReadOptions& options = {},
                        const std::vector<Expectation>& expected = {}) {
  std::istringstream input(text);
  return Reader(input, "t.csv", options).read(expected);
}

// The values of a column that was read without error.
inline Numbers get_numbers(const Sheet& sheet, std::size_t j) {
  INFO(sheet.columns.at(j).error);
  REQUIRE(sheet.columns[j].error.empty());
  const ColumnView values = sheet.values(sheet.columns[j]);
  Numbers numbers;
  for (std::size_t i = 0; i < values.size(); ++i)
    numbers.push_back(values[i]);
  return numbers;
}

inline std::ptrdiff_t count_missing(const Sheet& sheet, std::size_t j) {
  return std::ranges::count_if(
      get_numbers(sheet, j), [](double value) { return std::isnan(value); });
}

// Why the file, or else the first of its columns that has an error, is
// refused.
inline std::string get_error_message(const std::string& text) {
  try {
    for (const Column& column : read_sheet(text).columns) {
      if (column.kind == Column::Kind::numbers && !column.error.empty()) {
        return column.error;
      }
    }
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}
