#include "kit/page/markup.hpp"

#include <algorithm>

#include "kit/page/blocks.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::page {
namespace {

bool is_markup_character(char c) {
  return c == '`' || c == '*' || c == '\\';
}

}  // namespace

std::vector<Span> parse_markup(std::string_view text) {
  const std::string safe = make_printable(text);
  std::vector<Span> spans(1);
  bool code = false;
  bool emphasis = false;
  const auto start_span = [&] {
    const Font prose = emphasis ? Font::emphasis : Font::regular;
    spans.push_back({.font = code ? Font::code : prose});
  };
  for (std::size_t i = 0; i < safe.size(); ++i) {
    const char next = safe[i + 1];  // '\0' at the end
    if (safe[i] == '\\' && is_markup_character(next)) {
      spans.back().text += safe[++i];
    } else if (safe[i] == '`') {
      code = !code;
      start_span();
    } else if (safe[i] == '*' && next == '*' && !code) {
      emphasis = !emphasis;
      start_span();
      ++i;
    } else {
      spans.back().text += safe[i];
    }
  }
  std::erase_if(spans, [](const Span& span) { return span.text.empty(); });
  return spans;
}

std::vector<std::string> split_printable_lines(std::string_view text) {
  std::vector<std::string> lines = split_lines(text);
  std::transform(lines.begin(), lines.end(), lines.begin(), make_printable);
  return lines;
}

}  // namespace lanefit::kit::page

std::string lanefit::kit::escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : make_printable(text)) {
    if (page::is_markup_character(c)) {
      escaped += '\\';
    }
    escaped += c;
  }
  return escaped;
}
