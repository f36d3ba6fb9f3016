// Which cells are missing values: what --missing declares, and the values
// and labels that may be codes for one. Each check throws table::InputError.
#pragma once

#include "lanefit/statistics.hpp"
#include "tools/fit/workflow/design.hpp"

namespace lanefit::workflow {

// One expectation for each column, with its spellings of a missing value.
// Each of `arguments` is TEXT, for all columns, or COL=TEXT.
std::vector<table::Expectation> assign_missing_spellings(
    const table::Sheet& outline, const std::vector<std::string>& arguments);

// Checks for a code such as −999, far from the other `values` of `column`.
// None may be missing, and `summary` is theirs.
void check_for_codes(const table::Sheet& sheet, const table::Column& column,
                     table::ColumnView values, const ColumnSummary& summary);

// The same for rows to predict, against the rows that `input` was fitted to.
void check_new_rows_for_codes(const table::Sheet& sheet,
                              const table::Column& column,
                              const Input& input);

// A label such as NA may be North America, or a missing value. It is an
// error where the file suggests the second, and otherwise a warning.
void check_for_missing_labels(const table::Sheet& sheet, const Input& input,
                              Warnings& warnings);

}  // namespace lanefit::workflow
