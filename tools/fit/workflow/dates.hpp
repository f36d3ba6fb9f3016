// Columns of dates that the reader cannot convert cell by cell: 20240131,
// which may be a plain number, and 1/3/2024, which has two readings.
#pragma once

#include "tools/fit/table/sheet.hpp"

namespace lanefit::workflow {

// Whether most values are dates like 20240131 or 202401. The majority
// decides, so that a mistyped date cannot turn the column into quantities.
bool holds_packed_dates(const table::Sheet& sheet,
                        const table::Column& column);

// Converts a column that is known to hold dates to `table::date_unit`. An
// unknown `order` is taken from the column. Throws table::InputError for a
// value that is no date, and if the order remains ambiguous.
void convert_dates(table::Sheet& sheet, table::Column& column,
                   table::DateOrder order = table::DateOrder::unknown);

}  // namespace lanefit::workflow
