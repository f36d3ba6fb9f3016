#include "kit/page/reference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "kit/text/numbers.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::page {
namespace {

// A number together with its notation.
struct Reference {
  double value = 0.0;
  int decimals = 0;
  int exponent = 0;
  bool scientific = false;
  bool commas = false;
};

Reference parse_reference(std::string text) {
  Reference parsed{.commas = std::erase(text, ',') > 0};
  std::erase(text, ' ');
  char* end = nullptr;
  parsed.value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0') {
    throw std::logic_error("the reference \"" + text + "\" is not a number");
  }
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  parsed.scientific = e < text.size();
  parsed.exponent = parsed.scientific ? std::stoi(text.substr(e + 1)) : 0;
  if (const std::size_t point = text.find('.'); point < e) {
    parsed.decimals = static_cast<int>(e - point - 1);
  }
  return parsed;
}

std::vector<Reference> parse_reference_list(const std::string& text) {
  std::vector<Reference> list;
  for (std::size_t start = 1; start < text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size() - 1);
    list.push_back(parse_reference(text.substr(start, end - start)));
    start = end + 1;
  }
  return list;
}

double get_tolerance(const Reference& reference) {
  if (reference.decimals == 0) {
    return reference.value == 0 ? 1e-12 : 1e-12 * std::abs(reference.value);
  }
  return std::pow(10.0, reference.exponent - reference.decimals);
}

std::string format_like_reference(double value, const Reference& reference) {
  if (std::abs(value) < get_tolerance(reference) / 2) {
    value = 0.0;  // never "-0.00"
  }
  if (reference.decimals == 0) {
    return reference.commas ? format_integer(value)
                            : fmt::format("{:.12g}", value);
  }
  return reference.scientific
             ? fmt::format("{:.{}e}", value, reference.decimals)
             : fmt::format("{:.{}f}", value, reference.decimals);
}

}  // namespace

Comparison compare_with_reference(std::span<const double> values,
                                  std::string_view reference) {
  const std::string text = to_ascii(reference);  // for the typeset minus
  const bool is_list = text.starts_with('[') && text.ends_with(']');
  const std::vector<Reference> expected =
      is_list ? parse_reference_list(text)
              : std::vector{parse_reference(text)};
  if (expected.size() != values.size()) {
    return {.matches = false, .formatted = format_vector(values)};
  }

  Comparison result{.matches = true};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double error = std::abs(values[i] - expected[i].value);
    const bool matches = error <= get_tolerance(expected[i]);
    result.matches = result.matches && matches;
    // The reference's precision suits only a value of the same magnitude.
    result.formatted +=
        (i > 0 ? ", " : "") +
        (matches ? format_like_reference(values[i], expected[i])
                 : fmt::format("{:.6g}", values[i]));
  }
  if (is_list) result.formatted = "[" + result.formatted + "]";
  return result;
}

}  // namespace lanefit::kit::page
