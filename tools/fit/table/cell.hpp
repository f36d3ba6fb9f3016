// What one cell holds, as far as the cell alone can tell.
#pragma once

#include <cmath>
#include <string>

namespace lanefit::table {

// The mark between a number's whole part and its fraction. Whichever of the
// two it is not may group the thousands.
enum class Decimal { unknown, point, comma };

struct Cell {
  enum class Kind { missing, number, infinity, word };

  Kind kind = Kind::word;
  double value = 0.0;
  // What its spelling proves: 1.5 and 1,234,567 both need a decimal point.
  Decimal decimal = Decimal::unknown;
  // 1,234 or 1.234, which are valid either way. `value` is what they mean
  // with a decimal point.
  bool ambiguous = false;
  std::string_view currency;  // "$"
  std::string_view unit;      // what follows the number: "%" or "kg"
};

// `text` must be trimmed, and must outlive the result. No locale is used.
Cell read_cell(std::string_view text);

inline bool is_digit(char c) {
  return '0' <= c && c <= '9';
}

// As read_cell, for text that fast_float has read whole as a finite `value`.
inline Cell make_plain_cell(std::string_view text, double value, char point) {
  Cell cell{.kind = Cell::Kind::number, .value = value};
  text.remove_prefix(text[0] == '-' ? 1 : 0);
  const char* end = text.data() + text.size();
  cell.ambiguous = 5 <= text.size() && text.size() <= 7 && end[-4] == point &&
                   text[0] != '0' && is_digit(end[-3]) && is_digit(end[-2]);
  if (cell.ambiguous && point == ',') cell.value = std::round(value * 1000);
  if (!cell.ambiguous && text.find(point) != text.npos)
    cell.decimal = point == '.' ? Decimal::point : Decimal::comma;
  return cell;
}

inline bool is_number(std::string_view text) {
  return read_cell(text).kind == Cell::Kind::number;
}
inline bool is_word(std::string_view text) {
  return read_cell(text).kind == Cell::Kind::word;
}

// What an ambiguous cell means with a decimal comma, from its `value`.
double reinterpret_with_comma(double value);

// Without the spaces, tabs and no-break spaces at either end.
std::string_view trim_whitespace(std::string_view text);

std::string to_ascii_lowercase(std::string_view text);

// `list` is written "|one|two|".
bool is_listed(std::string_view word, std::string_view list);

}  // namespace lanefit::table
