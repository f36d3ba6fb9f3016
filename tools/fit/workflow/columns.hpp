// Taking columns from a sheet, without a second copy of all its numbers.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tools/fit/table/sheet.hpp"

namespace lanefit::workflow {

std::vector<double> copy_column(table::ColumnView column);

// Leaves the sheet's numbers with the columns at `positions`, in that order.
// One that is named twice stands there twice. Returns the values of the
// column `extracted_index`. None of these columns may have an error.
std::vector<double> keep_columns(
    table::Sheet& sheet, const std::vector<std::size_t>& positions,
    std::optional<std::size_t> extracted_index = {});

}  // namespace lanefit::workflow
