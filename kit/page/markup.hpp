// The markup of prose: `code` and **emphasis**. A backslash before one of
// those delimiters, or before another backslash, escapes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit::page {

enum class Font { regular, code, emphasis };

struct Span {
  std::string text;
  Font font = Font::regular;
};

// The spans are never empty and hold no control characters.
std::vector<Span> parse_markup(std::string_view text);

// Splits text that has no markup, and replaces its control characters.
std::vector<std::string> split_printable_lines(std::string_view text);

}  // namespace lanefit::kit::page
