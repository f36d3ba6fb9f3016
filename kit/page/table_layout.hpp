#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kit/page/blocks.hpp"
#include "kit/plot/paint.hpp"

namespace lanefit::kit::page {

// Whether the column holds numbers, with or without a unit after them.
bool is_numeric(const Table& table, std::size_t column);

// The table's lines, none wider than `width`. Every row must be as long as
// the header.
std::vector<std::string> lay_out_table(const Table& table, std::size_t width,
                                       const TextOptions& style);

}  // namespace lanefit::kit::page
