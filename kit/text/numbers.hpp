// Formats numbers and lists for prose.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit {

// 2930 as "2,930", rounded to an integer.
std::string format_integer(double value);

// "1 row", "2,930 rows".
std::string format_count(std::size_t count, std::string_view noun);

// "[0.1, 4, -2]", to at most `digits` significant digits.
std::string format_vector(std::span<const double> values, int digits = 6);

// "a, b and c"; beyond `max_items` items, "a, b and 7 more".
std::string format_list(const std::vector<std::string>& items,
                        std::size_t max_items = 8);

}  // namespace lanefit::kit
