// Numbers that are not quantities: identifiers and dates. Fitted as they
// stand, each gives a model that is wrong.
#pragma once

#include <cstddef>

#include "tools/fit/table/sheet.hpp"

namespace lanefit::workflow {

// Both named and filled like one, or the index that R and pandas write first.
bool is_identifier(const table::Sheet& sheet, std::size_t j);

// Text that is a few words, each repeated.
bool is_categorical_text(const table::Column& column);

// 2024-01-31, 20240131, 202401, or a spreadsheet's day numbers under a name
// such as date.
bool holds_dates(const table::Sheet& sheet, const table::Column& column);

}  // namespace lanefit::workflow
