// The pieces of errors and warnings. Whatever they take from a file is made
// safe to print first.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "kit/text/numbers.hpp"
#include "kit/text/text.hpp"

namespace lanefit::table {

// Something is wrong with the user's file or options, and `what` says where.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A cell or a name in quotation marks, shortened if it is very long.
inline std::string quote_text(std::string_view text) {
  return fmt::format("\"{}\"",
                     kit::truncate_text(kit::make_printable(text), 60));
}

// `text` as one argument of a command that the user may paste into a shell.
inline std::string quote_argument(std::string_view text) {
  const auto is_safe = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-' ||
           c == '=';
  };
  if (std::ranges::all_of(text, is_safe)) return std::string(text);
  std::string quoted = "'";
  for (const char c : kit::make_printable(text))
    quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

inline std::string format_location(std::string_view file, std::size_t line,
                                   std::string_view column = "") {
  if (column.empty()) return fmt::format("{} line {}", file, line);
  return fmt::format("{} line {}, column {}", file, line, quote_text(column));
}

}  // namespace lanefit::table
