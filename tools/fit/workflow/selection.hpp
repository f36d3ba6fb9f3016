// Which columns and rows of a sheet the fit uses. Whatever is left out gets a
// warning.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "tools/fit/table/sheet.hpp"
#include "tools/fit/workflow/request.hpp"

namespace lanefit::workflow {

// Positions in the sheet.
struct RequestedColumns {
  std::optional<std::size_t> target;
  std::vector<std::size_t> features;
  std::vector<std::size_t> categories;
  std::vector<std::size_t> drop;
};

struct Selection {
  std::size_t target = 0;
  std::vector<std::size_t> inputs;
};

// Needs only the names, so a misspelt one is refused before any row is read.
RequestedColumns find_requested_columns(const table::Sheet& outline,
                                        const Request& request);

Selection select_columns(const table::Sheet& sheet,
                         const RequestedColumns& requested,
                         Warnings& warnings);

// Removes each row that any of the selected columns lacks.
void drop_incomplete_rows(table::Sheet& sheet, const Selection& selection,
                          Warnings& warnings);

}  // namespace lanefit::workflow
