#pragma once

#include <span>
#include <string>
#include <string_view>

namespace lanefit::kit::page {

struct Comparison {
  bool matches = false;
  std::string
      formatted;  // the values, to as many digits as the reference has
};

// Compares as Lesson::check describes. A reference that is neither a number
// nor a bracketed list of numbers throws std::logic_error.
Comparison compare_with_reference(std::span<const double> values,
                                  std::string_view reference);

}  // namespace lanefit::kit::page
