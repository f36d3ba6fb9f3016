// The two housing data sets that the lessons use. Both have the same columns,
// and prices in $1,000s.
#pragma once

#include <array>
#include <string_view>

#include "lanefit/model.hpp"
#include "lanefit/split.hpp"

namespace lanefit::kit {

inline constexpr std::array<std::string_view, 4> feature_names{
    "size", "bedrooms", "floors", "age"};

// Three houses: few enough to follow by hand.
const Dataset& lab();

// w* and b*, which fit those three houses almost exactly.
const Model& lab_optimum();

// 2,930 sales in Ames, Iowa; lessons/data/README.md has the credit.
const Dataset& ames();

// The same data as CSV text, with a header and `price` last.
std::string_view ames_csv();

}  // namespace lanefit::kit
