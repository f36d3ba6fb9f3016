#include "tools/fit/workflow/dates.hpp"

#include <cmath>
#include <cstdint>

#include "tools/fit/table/message.hpp"

namespace lanefit::workflow {
namespace {

using table::Column;
using table::ColumnView;
using table::DateOrder;
using table::Sheet;

// Of 202401, 20240131, or that followed by hours, minutes and seconds.
std::optional<double> count_packed_days(double value) {
  if (value != std::floor(value) || value < 1 || value >= 1e14) return {};
  auto packed =
      static_cast<std::int64_t>(value < 1e6 ? 100 * value + 1 : value);
  if (packed < 19000101) return {};
  while (packed < 1'000'000'000'000)
    packed *= 100;
  const auto date = static_cast<int>(packed / 1'000'000);
  const auto time = static_cast<int>(packed % 1'000'000);
  const int hours = time / 10'000, minutes = time / 100 % 100,
            seconds = time % 100;
  if (date < 19000101 || date > 21001231 || hours > 24 || minutes > 59 ||
      seconds > 60)
    return {};
  const auto days =
      table::count_days(date / 10'000, date / 100 % 100, date % 100);
  return days ? *days + (3600 * hours + 60 * minutes + seconds) / 86'400.0
              : days;
}

// The fields of a value in table::unordered_date_unit.
struct UnorderedDate {
  explicit UnorderedDate(double value)
      : year(static_cast<int>(value) / 10'000),
        first(static_cast<int>(value) / 100 % 100),
        second(static_cast<int>(value) % 100),
        seconds(std::fmod(value, 1) * table::seconds_scale) {}

  std::optional<double> count_days(DateOrder order) const {
    const auto days = order == DateOrder::day_first
                          ? table::count_days(year, second, first)
                          : table::count_days(year, first, second);
    return days ? *days + seconds / 86'400 : days;
  }
  std::string to_string() const {
    return fmt::format("{}/{}/{}", first, second, year);
  }

  int year, first, second;
  double seconds;
};

[[noreturn]] void throw_cell_error(const Sheet& sheet, const Column& column,
                                   std::size_t row, std::string_view reason) {
  throw table::InputError(fmt::format(
      "{}: {}",
      table::format_location(sheet.file, sheet.lines[row], column.name),
      reason));
}

// A day above 12 votes for one order. The order stays unknown if it makes no
// difference, as for the 1/1 of each year.
DateOrder find_date_order(const Sheet& sheet, const Column& column) {
  const ColumnView values = sheet.values(column);
  std::size_t day_first_count = 0, month_first_count = 0;
  std::optional<std::size_t> ambiguous_row;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    const UnorderedDate date(values[i]);
    day_first_count += date.first > 12;
    month_first_count += date.second > 12;
    if (!ambiguous_row && date.first != date.second) ambiguous_row = i;
  }
  if (!ambiguous_row) return DateOrder::unknown;
  if (day_first_count > month_first_count) return DateOrder::day_first;
  if (month_first_count > 0) return DateOrder::month_first;
  throw_cell_error(
      sheet, column, *ambiguous_row,
      UnorderedDate(values[*ambiguous_row]).to_string() +
          " is ambiguous: no date in the column shows whether the day or the "
          "month comes first. Write the dates like 2024-01-31.");
}

}  // namespace

bool holds_packed_dates(const Sheet& sheet, const Column& column) {
  if (column.kind != Column::Kind::numbers || !column.unit.empty())
    return false;
  const ColumnView values = sheet.values(column);
  std::ptrdiff_t majority = 0;  // dates, less other values
  constexpr std::ptrdiff_t early_exit_majority = -100;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    majority += count_packed_days(values[i]) ? 1 : -1;
    if (majority == early_exit_majority) break;
  }
  return majority > 0;
}

void convert_dates(Sheet& sheet, Column& column, DateOrder order) {
  if (column.unit == table::date_unit) return;
  const bool is_packed = column.unit != table::unordered_date_unit;
  if (!is_packed) {
    column.date_order =
        order == DateOrder::unknown ? find_date_order(sheet, column) : order;
  }
  const ColumnView values = sheet.values(column);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    if (std::isnan(value)) continue;
    const auto days =
        is_packed ? count_packed_days(value)
                  : UnorderedDate(value).count_days(column.date_order);
    if (days) {
      sheet.numbers(i, values.index) = *days;
    } else if (is_packed) {
      throw_cell_error(
          sheet, column, i,
          fmt::format("{} is not a date, but the column is fitted as dates. "
                      "Write it like 2024-01-31 or 20240131.",
                      value));
    } else {
      throw_cell_error(
          sheet, column, i,
          fmt::format(
              "{} is not a date with the {} first, as the fitted "
              "dates are. Correct it.",
              UnorderedDate(value).to_string(),
              column.date_order == DateOrder::day_first ? "day" : "month"));
    }
  }
  column.unit = table::date_unit;
}

}  // namespace lanefit::workflow
