// A totals row is no example, and as the largest row by far it would drag the
// whole fit towards itself.
#pragma once

#include "tools/fit/table/sheet.hpp"

namespace lanefit::table {

// What a word says about its row, from the weakest hint to the strongest.
enum class Label : unsigned char {
  none,
  statistic,  // "Median" or "Max"
  overall,    // "Average" or "All"
  has_total,  // "North total", but also "Total Recall"
  total,
};

Label classify_label(std::string_view word);

// A column, and its sum: NaN if a value is missing, or if it is not known.
using ColumnWithSum = std::pair<ColumnView, double>;

struct Totals {
  std::vector<std::size_t> rows;  // in rising order
  std::optional<std::size_t>
      ambiguous_row;  // it adds up, but perhaps by chance
};

// The rows that summarize others. `labels` has one entry for each row.
Totals find_totals(const std::vector<ColumnWithSum>& columns,
                   const std::vector<Label>& labels,
                   const ReadOptions& options);

}  // namespace lanefit::table
