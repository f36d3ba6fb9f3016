#include "kit/text/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace lanefit::kit {
namespace {

constexpr char32_t malformed = U'\uFFFD';

// utf8proc's type for a character.
utf8proc_int32_t to_code_point(char32_t c) {
  return static_cast<utf8proc_int32_t>(c);
}

// These move the cursor, reorder the text around them, or are illegal in XML.
bool is_control(char32_t c) {
  return utf8proc_category(to_code_point(c)) == UTF8PROC_CATEGORY_CC ||
         (0x2028 <= c && c <= 0x202E) || (0x2066 <= c && c <= 0x2069) ||
         c == 0xFFFE || c == 0xFFFF;
}

// A control character is printed as a space.
std::size_t measure_character(char32_t c) {
  return is_control(c) ? 1 : utf8proc_charwidth(to_code_point(c));
}

std::string make_padding(std::string_view text, std::size_t width) {
  return repeat_text(" ", width - std::min(width, measure_width(text)));
}

}  // namespace

char32_t pop_code_point(std::string_view& text) {
  utf8proc_int32_t c = 0;
  const utf8proc_ssize_t bytes =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                       std::ssize(text), &c);
  text.remove_prefix(bytes > 0 ? bytes : 1);
  return bytes > 0 ? c : malformed;
}

std::string to_utf8(char32_t c) {
  utf8proc_uint8_t bytes[4];
  return {bytes, bytes + utf8proc_encode_char(to_code_point(c), bytes)};
}

std::string sanitize_utf8(std::string_view text) {
  std::string result;
  while (!text.empty())
    result += to_utf8(pop_code_point(text));
  return result;
}

std::string fold_case(std::string_view text) {
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t bytes = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
      std::ssize(text), &folded,
      static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE));
  if (bytes < 0) return std::string(text);
  const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
  return {folded, folded + bytes};
}

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::size_t measure_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty())
    width += measure_character(pop_code_point(text));
  return width;
}

std::string make_printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t c = pop_code_point(text);
    result += to_utf8(is_control(c) ? U' ' : c);
  }
  return result;
}

std::string truncate_text(std::string_view text, std::size_t width) {
  if (measure_width(text) <= width) return std::string(text);
  const std::string dots(std::min<std::size_t>(width, 3), '.');
  std::string_view rest = text;
  for (std::size_t used = dots.size();;) {
    const std::size_t kept = text.size() - rest.size();
    used += measure_character(pop_code_point(rest));
    if (used > width) return std::string(text.substr(0, kept)) + dots;
  }
}

std::vector<std::string> wrap_words(std::string_view text, std::size_t width,
                                    std::size_t max_lines) {
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < max_lines) {
    std::size_t end = text.size();
    if (lines.size() + 1 < max_lines && measure_width(text) > width) {
      end = std::min(text.find(' '), end);
      for (std::size_t next = end;
           next < text.size() && measure_width(text.substr(0, next)) <= width;
           next = text.find(' ', next + 1)) {
        end = next;
      }
    }
    lines.push_back(truncate_text(text.substr(0, end), width));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string pad_left(std::string_view text, std::size_t width) {
  return make_padding(text, width).append(text);
}

std::string pad_right(std::string_view text, std::size_t width) {
  return std::string(text) + make_padding(text, width);
}

std::string repeat_text(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t i = 0; i < count; ++i) {
    result += text;
  }
  return result;
}

}  // namespace lanefit::kit
