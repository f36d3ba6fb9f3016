#include "tools/fit/table/date.hpp"

#include <array>
#include <chrono>

namespace lanefit::table {
namespace {

// "2024-01-31 14:30" has five values, and the separators "-- :".
struct Fields {
  std::array<int, 6> values{};
  std::array<int, 6> digit_counts{};
  std::string separators;
};

std::optional<Fields> split_fields(std::string_view text) {
  Fields fields;
  for (const char c : text) {
    const std::size_t index = fields.separators.size();
    if (is_digit(c) && fields.digit_counts[index] < 4) {
      fields.values[index] = 10 * fields.values[index] + (c - '0');
      ++fields.digit_counts[index];
    } else if (!is_digit(c) && fields.digit_counts[index] > 0 && index < 5) {
      fields.separators += c == 'T' ? ' ' : c;
    } else {
      return {};
    }
  }
  if (fields.digit_counts[fields.separators.size()] == 0) return {};
  return fields;
}

}  // namespace

std::optional<double> count_days(int year, int month, int day) {
  if (month > 12 || day > 31) return {};  // chrono would keep only 8 bits
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return {};
  return std::chrono::sys_days(date).time_since_epoch().count();
}

Cell read_date(std::string_view text) {
  const bool is_pm = text.ends_with(" PM");
  const bool is_12_hour = is_pm || text.ends_with(" AM");
  const std::size_t suffix_size = is_12_hour ? 3 : text.ends_with('Z');
  const auto fields = split_fields(text.substr(0, text.size() - suffix_size));
  if (!fields) return read_cell(text);

  const std::string_view separators = fields->separators;
  const bool is_year_first = fields->digit_counts[0] == 4;
  const bool is_year_month =
      is_year_first && separators == "-" && fields->digit_counts[1] == 2;
  const bool is_full_date =
      (is_year_first || fields->digit_counts[2] == 4) &&
      is_listed(separators.substr(0, 2), "|--|//|..|") &&
      std::string_view(" ::").starts_with(separators.substr(2));
  if (!is_year_month && !is_full_date) return read_cell(text);

  auto [first, second, third, hours, minutes, seconds] = fields->values;
  if (hours > (is_12_hour ? 12 : 24) || minutes > 59 || seconds > 60)
    return {};
  if (is_12_hour) hours = hours % 12 + (is_pm ? 12 : 0);
  seconds += 3600 * hours + 60 * minutes;
  if (is_year_first) {
    const auto days = count_days(first, second, is_year_month ? 1 : third);
    if (!days) return {};
    return {.kind = Cell::Kind::number,
            .value = *days + seconds / 86'400.0,
            .unit = date_unit};
  }
  if (!count_days(third, first, second) && !count_days(third, second, first))
    return {};
  return {.kind = Cell::Kind::number,
          .value =
              10'000 * third + 100 * first + second + seconds / seconds_scale,
          .unit = unordered_date_unit};
}

}  // namespace lanefit::table
