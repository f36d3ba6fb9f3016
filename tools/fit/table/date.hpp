// Dates in cells.
#pragma once

#include <optional>

#include "tools/fit/table/cell.hpp"

namespace lanefit::table {

inline constexpr std::string_view date_unit = "days since 1970-01-01";
// 1/3/2024 is in January or in March, and only the rest of its column can
// tell. Until then its value is 20240103, plus the seconds since midnight
// over `seconds_scale`.
inline constexpr std::string_view unordered_date_unit = "d/m/y or m/d/y";
inline constexpr double seconds_scale = 1 << 17;  // a power of two is exact

enum class DateOrder { unknown, day_first, month_first };

// The days since 1970-01-01, or nothing if the calendar has no such date.
std::optional<double> count_days(int year, int month, int day);

// 2024-01-31, 2024/1/31 and 2024-01 are numbers in `date_unit`; 31/1/2024,
// 1/31/2024 and 31.01.2024 are numbers in `unordered_date_unit`. A time such
// as 14:30, 14:30:00Z or 2:30 PM may follow. An impossible date is a word,
// and anything else is read as by read_cell.
Cell read_date(std::string_view text);

}  // namespace lanefit::table
