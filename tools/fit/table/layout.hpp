// How a file is laid out, worked out from its first lines. Its name is no
// guide: many a .csv has tabs.
#pragma once

#include "tools/fit/table/lines.hpp"

namespace lanefit::table {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;
};

struct Layout {
  std::size_t line = 0;  // of the header, or else of the first row
  std::size_t width = 0;
  // One for each column, some perhaps empty; none if there is no header.
  std::vector<std::string> names;
  bool has_matching_width =
      false;              // whether most rows are as long as the header
  std::string ambiguity;  // if set, the file could be read in two ways
  Separator separator = Separator::comma;
};

// Tries each separator, and keeps the one that makes the best table of
// `sample`. Throws InputError if none makes any.
Layout find_layout(const std::vector<Line>& sample, const std::string& file,
                   std::optional<bool> has_header);

// In header.cpp. `records` is not empty, and has no blank ones. If
// `has_header` is given, the table starts at the first of them.
Layout find_start(const std::vector<Record>& records, Separator separator,
                  std::optional<bool> has_header);

}  // namespace lanefit::table
