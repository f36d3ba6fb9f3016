// Finding the columns that a user means.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/fit/table/sheet.hpp"

namespace lanefit::workflow {

// The column of that very name, or else the only one that differs from it in
// nothing but letter case.
std::optional<std::size_t> find_column_by_name(
    const table::Sheet& sheet, std::string_view name,
    const std::string table::Column::*spelling = &table::Column::raw_name);

// By its name in the file, its name as it is shown, or its number from 1.
std::optional<std::size_t> match_column(const table::Sheet& sheet,
                                        std::string_view argument);

// The same, but throws table::InputError if there is none.
std::size_t find_column(const table::Sheet& sheet, std::string_view argument);

// The same for several, without repeats. An item may be a list "a,b".
std::vector<std::size_t> find_columns(
    const table::Sheet& sheet, const std::vector<std::string>& argument);

// Throws table::InputError, listing the columns that there are.
[[noreturn]] void throw_unknown_column(const table::Sheet& sheet,
                                       std::string_view argument);

}  // namespace lanefit::workflow
