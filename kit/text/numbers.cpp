#include "kit/text/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace lanefit::kit {

std::string format_integer(double value) {
  std::string digits = fmt::format("{:.0f}", std::abs(value));
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return value < 0 && digits != "0" ? "-" + digits : digits;
}

std::string format_count(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_integer(static_cast<double>(count)),
                     noun, count == 1 ? "" : "s");
}

std::string format_vector(std::span<const double> values, int digits) {
  std::string text;
  for (const double value : values) {
    text += fmt::format("{}{:.{}g}", text.empty() ? "" : ", ", value, digits);
  }
  return "[" + text + "]";
}

std::string format_list(const std::vector<std::string>& items,
                        std::size_t max_items) {
  const std::size_t shown = std::min(max_items, items.size());
  std::string list;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) list += i + 1 == items.size() ? " and " : ", ";
    list += items[i];
  }
  if (shown == items.size()) return list;
  return fmt::format("{} and {} more", list, items.size() - shown);
}

}  // namespace lanefit::kit
