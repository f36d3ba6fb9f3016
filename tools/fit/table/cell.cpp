#include "tools/fit/table/cell.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace lanefit::table {
namespace {

constexpr std::string_view whitespace[] = {" ", "\t", "\u00A0", "\u202F"};
constexpr std::string_view minus_signs[] = {"-", "\u2212"};
constexpr std::string_view currencies[] = {
    "US$", "CA$", "AU$", "NZ$", "HK$", "MX$", "A$",  "C$",  "S$",  "R$",
    "$",   "€",   "£",   "¥",   "₹",   "₩",   "₽", "₪",   "₺",   "₫",
    "₱",   "₦",   "₴",   "฿",   "USD", "EUR", "GBP", "CHF", "JPY", "CNY",
    "INR", "CAD", "AUD", "SEK", "NOK", "DKK", "PLN", "zł",  "Kč"};
// A price with no cents, as in 12,- or 12.–
constexpr std::string_view zero_cents_suffixes[] = {",-", ",--", ",\u2013",
                                                    ".-", ".--", ".\u2013"};
// Any other letters that touch the digits make a code, such as 2nd or 1Fam.
constexpr std::string_view attached_units =
    "|%|mm|cm|m|km|m2|m²|ft|sqft|mg|g|kg|lb|lbs|ml|ms|min|kW|kWh|";
// After a number, these make a date, or with "am" and "pm" a time of day.
constexpr std::string_view calendar_words =
    "|am|pm|jan|feb|mar|apr|may|jun|jul|aug|sep|sept|oct|nov|dec|january|"
    "february|march|april|june|july|august|october|november|december|";
// These group thousands and never mean anything else inside a number.
constexpr std::string_view group_marks[] = {" ",      "\u00A0", "\u202F",
                                            "\u2009", "'",      "\u2019"};
using Spellings = std::span<const std::string_view>;

// Removes and returns one of the digitless `spellings`, from that end.
std::string_view remove_any_prefix(std::string_view& text,
                                   Spellings spellings) {
  if (text.empty() || is_digit(text.front())) return {};
  for (const std::string_view spelling : spellings) {
    if (text[0] != spelling[0] || !text.starts_with(spelling)) continue;
    text.remove_prefix(spelling.size());
    return spelling;
  }
  return {};
}

std::string_view remove_any_suffix(std::string_view& text,
                                   Spellings spellings) {
  if (text.empty() || is_digit(text.back())) return {};
  for (const std::string_view spelling : spellings) {
    if (text.back() != spelling.back() || !text.ends_with(spelling)) continue;
    text.remove_suffix(spelling.size());
    return spelling;
  }
  return {};
}

bool remove_parentheses(std::string_view& text) {
  if (!text.starts_with('(') || !text.ends_with(')')) return false;
  text = text.substr(1, text.size() - 2);
  return true;
}

bool is_all_digits(std::string_view text) {
  return std::all_of(text.begin(), text.end(), is_digit);
}

// The whole of `text` as a number in a program's spelling, such as -1.5e3.
std::optional<double> parse_plain_number(std::string_view text, char point) {
  double value = 0.0;
  const char* end = text.data() + text.size();
  const auto result = fast_float::from_chars_advanced(
      text.data(), end, value,
      fast_float::parse_options(fast_float::chars_format::general, point));
  if (result.ptr != end || result.ec == std::errc::invalid_argument)
    return {};
  return value;
}

// Whether `whole` is grouped as 1,234,567 or, in India, as 12,34,567.
bool is_grouped(std::string_view whole, char mark) {
  const std::size_t first = whole.find(mark);
  if (first == 0 || first > 3 || whole.front() == '0') return false;
  if (!is_all_digits(whole.substr(0, first))) return false;
  for (whole.remove_prefix(first + 1);;) {
    const std::string_view group = whole.substr(0, whole.find(mark));
    if (!is_all_digits(group)) return false;
    if (group.size() == whole.size()) return group.size() == 3;
    if (group.size() != 3 && (group.size() != 2 || first == 3)) return false;
    whole.remove_prefix(group.size() + 1);
  }
}

// Digits and marks, with each of `group_marks` as '_', and any exponent.
std::string extract_numeral(std::string_view& text) {
  std::string numeral;
  while (!text.empty()) {
    std::string_view rest = text;
    if (is_digit(text[0]) || text[0] == '.' || text[0] == ',') {
      numeral += text[0];
      text.remove_prefix(1);
    } else if (!remove_any_prefix(rest, group_marks).empty() &&
               !rest.empty() && is_digit(rest[0])) {
      numeral += '_';
      text = rest;
    } else {
      break;
    }
  }
  if (text.starts_with('e') || text.starts_with('E')) {
    const std::string_view exponent =
        text.substr(0, text.find_first_not_of("+-0123456789", 1));
    if (is_digit(exponent.back())) {
      numeral += exponent;
      text.remove_prefix(exponent.size());
    }
  }
  return numeral;
}

// The value of `numeral` if `point` is its decimal mark and `group` is not.
std::optional<double> parse_numeral(std::string numeral, char point,
                                    char group) {
  const std::size_t size = std::min(numeral.find(point), numeral.size());
  const std::string_view whole(numeral.data(), size);
  if (numeral.find(group, size) != numeral.npos) return {};
  if (numeral.find('_', size) != numeral.npos) return {};
  if (whole.find('_') != whole.npos) group = '_';
  if (whole.find(group) != whole.npos && !is_grouped(whole, group)) return {};
  if (group == '_' && whole.find_first_of(".,") != whole.npos) return {};
  std::erase(numeral, group);
  return parse_plain_number(numeral, point);
}

// "%", "°C", " kg", " m2", but not the rest of a date or a range, nor of a
// code.
bool is_unit(std::string_view text) {
  if (text.empty() || is_listed(text, attached_units)) return true;
  if (trim_whitespace(text) == text && !text.starts_with("°")) return false;
  text = trim_whitespace(text);
  if (text.size() > 8 || is_listed(to_ascii_lowercase(text), calendar_words))
    return false;
  const bool has_power = text.ends_with('2') || text.ends_with('3');
  if (has_power && text.size() > 1) text.remove_suffix(1);
  return std::all_of(text.begin(), text.end(), [](unsigned char c) {
    const int letter = c | 0x20;
    return ('a' <= letter && letter <= 'z') || c >= 0x80 || c == '%' ||
           c == '/' || c == ' ';
  });
}

// A number as a person or a spreadsheet writes it: -$1,234.50, (12), 7,5 %.
Cell read_formatted(std::string_view text) {
  // Most words end here, as does a line split by the wrong separator.
  const auto is_numeric = [](char c) { return is_digit(c) || c == '-'; };
  if (text.size() > 100 || std::ranges::none_of(text, is_numeric)) return {};
  Cell cell;
  int minus_count = 0;
  if (remove_parentheses(text)) ++minus_count;
  if (text.starts_with('+')) text.remove_prefix(1);
  if (!remove_any_prefix(text, minus_signs).empty()) ++minus_count;
  cell.currency = remove_any_prefix(text, currencies);
  if (cell.currency.empty())
    cell.currency = remove_any_suffix(text, currencies);
  text = trim_whitespace(text);
  // A spreadsheet's accounting format writes $ (12) for −12, and $ - for 0.
  if (!cell.currency.empty() && text == "-") {
    return {.kind = Cell::Kind::number, .currency = cell.currency};
  }
  if (remove_parentheses(text)) ++minus_count;
  remove_any_suffix(text, zero_cents_suffixes);
  if (!remove_any_prefix(text, minus_signs).empty()) ++minus_count;
  if (!remove_any_suffix(text, minus_signs).empty()) ++minus_count;

  const std::string numeral = extract_numeral(text);
  cell.unit = trim_whitespace(text);
  if (numeral.empty() || minus_count > 1 || !is_unit(text)) return {};
  // "1. Low" is a numbered label.
  if (!cell.unit.empty() && !is_digit(numeral.back())) return {};
  const auto with_point = parse_numeral(numeral, '.', ',');
  const auto with_comma = parse_numeral(numeral, ',', '.');
  if (!with_point && !with_comma) return {};

  const double size = with_point ? *with_point : *with_comma;
  cell.kind = std::isinf(size) ? Cell::Kind::infinity : Cell::Kind::number;
  cell.value = minus_count == 1 ? -size : size;
  if (!with_point) cell.decimal = Decimal::comma;
  if (!with_comma) cell.decimal = Decimal::point;
  cell.ambiguous = with_point && with_comma && *with_point != *with_comma;
  // Nobody writes dollars or pounds with three decimals after a comma.
  if (cell.ambiguous && size >= 1000 &&
      (cell.currency == "$" || cell.currency == "£")) {
    cell.ambiguous = false;
    cell.decimal = Decimal::point;
  }
  return cell;
}

}  // namespace

Cell read_cell(std::string_view text) {
  for (const char point : {'.', ','}) {
    const auto value = parse_plain_number(text, point);
    if (!value) continue;
    if (std::isnan(*value)) return {.kind = Cell::Kind::missing};
    if (std::isinf(*value)) return {.kind = Cell::Kind::infinity};
    return make_plain_cell(text, *value, point);
  }
  // Statistical offices write . or .. or : or *** where they have no figure.
  if (text.find_first_not_of(".:*") == text.npos ||
      (text.size() <= 4 &&
       is_listed(to_ascii_lowercase(text), "|na|n/a|#n/a|<na>|null|?|…|"))) {
    return {.kind = Cell::Kind::missing};
  }
  return read_formatted(text);
}

// 1,234 was read as 1234 and 1.234 as itself, so the size tells which it
// was. Both results are the doubles that parsing the text again would give.
double reinterpret_with_comma(double value) {
  return std::abs(value) >= 1000 ? value / 1000 : std::round(value * 1000);
}

std::string_view trim_whitespace(std::string_view text) {
  const auto is_visible = [](unsigned char c) { return ' ' < c && c < 0x80; };
  if (text.empty() || (is_visible(text.front()) && is_visible(text.back())))
    return text;
  while (!remove_any_prefix(text, whitespace).empty() ||
         !remove_any_suffix(text, whitespace).empty()) {
  }
  return text;
}

std::string to_ascii_lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if ('A' <= c && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

bool is_listed(std::string_view word, std::string_view list) {
  for (auto at = list.find(word, 1); at != list.npos;
       at = list.find(word, at + 1)) {
    if (list[at - 1] == '|' && list.substr(at + word.size()).starts_with('|'))
      return true;
  }
  return false;
}

}  // namespace lanefit::table
