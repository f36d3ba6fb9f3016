#include "kit/page/wrap.hpp"

#include <algorithm>
#include <span>

#include "kit/page/markup.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::page {
namespace {

// Where a line may end. A fallback break is used only if no free one fits.
enum class Break { never, fallback, free };

struct Glyph {
  std::string bytes;
  std::size_t width = 0;
  Font font = Font::regular;
  Break kind = Break::never;
};

void append_glyphs(std::string_view text, Font font,
                   std::vector<Glyph>& glyphs) {
  while (!text.empty()) {
    const std::string_view before = text;
    const bool space = pop_code_point(text) == U' ';
    const std::string bytes(before.substr(0, before.size() - text.size()));
    const Break at_space = font == Font::code ? Break::fallback : Break::free;
    glyphs.push_back(
        {bytes, measure_width(bytes), font, space ? at_space : Break::never});
  }
}

std::vector<Glyph> parse_glyphs(std::string_view markup,
                                const TextOptions& style) {
  std::vector<Glyph> glyphs;
  for (const Span& span : parse_markup(markup)) {
    const bool quoted = span.font == Font::code && !style.color;
    const std::string text = quoted ? "`" + span.text + "`" : span.text;
    append_glyphs(apply_charset(text, style), span.font, glyphs);
  }
  // "α = 0.1" and "w·x + b" read badly across two lines.
  for (std::size_t i = 1; i + 1 < glyphs.size(); ++i) {
    const std::string& sign = glyphs[i].bytes;
    if ((sign == "=" || sign == "+" || sign == "−" || sign == "×") &&
        glyphs[i - 1].bytes == " " && glyphs[i + 1].bytes == " ") {
      glyphs[i - 1].kind = glyphs[i + 1].kind = Break::fallback;
    }
  }
  return glyphs;
}

// The number of glyphs that fit on the next line.
std::size_t find_line_break(std::span<const Glyph> glyphs,
                            std::size_t width) {
  std::size_t last_free = 0;
  std::size_t last_space = 0;
  std::size_t used = 0;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    last_free = glyphs[i].kind == Break::free ? i : last_free;
    last_space = glyphs[i].kind != Break::never ? i : last_space;
    used += glyphs[i].width;
    if (used > width && i > 0) {
      if (last_free > 0 && last_free >= i / 2) {
        return last_free;
      }
      return last_space > 0 ? last_space : i;
    }
  }
  return glyphs.size();
}

Line render_line(std::span<const Glyph> glyphs, const TextOptions& style) {
  Line line;
  for (std::size_t i = 0; i < glyphs.size();) {
    const Font font = glyphs[i].font;
    std::string run;
    for (; i < glyphs.size() && glyphs[i].font == font; ++i) {
      run += glyphs[i].bytes;
      line.width += glyphs[i].width;
    }
    const auto color = font == Font::code ? sgr::cyan : sgr::bold;
    line.text += font == Font::regular ? run : apply_color(run, color, style);
  }
  return line;
}

// Lines after the first start `hanging` columns in.
std::vector<Line> break_lines(std::span<const Glyph> glyphs,
                              std::size_t width, std::size_t hanging,
                              const TextOptions& style) {
  std::vector<Line> lines;
  do {
    const std::size_t indent = lines.empty() ? 0 : hanging;
    const std::size_t length = find_line_break(glyphs, width - indent);
    const Line line = render_line(glyphs.first(length), style);
    lines.push_back(
        {repeat_text(" ", indent) + line.text, indent + line.width});
    glyphs = glyphs.subspan(length);
    while (!glyphs.empty() && glyphs.front().kind != Break::never) {
      glyphs = glyphs.subspan(1);
    }
  } while (!glyphs.empty());
  return lines;
}

}  // namespace

std::string apply_color(std::string_view text, std::string_view code,
                        const TextOptions& style) {
  if (!style.color) {
    return std::string(text);
  }
  return std::string("\x1b[").append(code).append("m").append(text) +
         "\x1b[0m";
}

std::size_t measure_visible_width(std::string_view text) {
  std::string visible(text);
  for (std::size_t at = 0;
       (at = visible.find('\x1b', at)) != std::string::npos;) {
    visible.erase(at, visible.find('m', at) - at + 1);
  }
  return measure_width(visible);
}

std::string apply_charset(std::string_view text, const TextOptions& style) {
  return style.ascii ? to_ascii(text) : std::string(text);
}

std::string format_faint(std::string_view text, const TextOptions& style) {
  return apply_color(apply_charset(text, style), sgr::faint, style);
}

std::vector<std::string> join_panels(const std::vector<Panel>& panels) {
  std::vector<std::string> rows;
  for (const Panel& panel : panels) {
    rows.resize(std::max(rows.size(), panel.lines.size()));
  }
  for (const auto& [lines, width, align_right] : panels) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Line line = i < lines.size() ? lines[i] : Line{};
      const std::string fill(std::max(width, line.width) - line.width, ' ');
      rows[i] += align_right ? fill + line.text : line.text + fill;
      rows[i].append(panel_gap, ' ');
    }
  }
  return rows;
}

std::vector<Line> wrap_markup(std::string_view markup, std::size_t width,
                              const TextOptions& style) {
  return break_lines(parse_glyphs(markup, style), width, 0, style);
}

std::vector<Line> wrap_verbatim(std::string_view line, std::size_t width,
                                const TextOptions& style) {
  std::vector<Glyph> glyphs;
  append_glyphs(apply_charset(line, style), Font::regular, glyphs);
  return break_lines(glyphs, width, width / 8, style);
}

std::size_t measure_longest_word(std::string_view markup,
                                 const TextOptions& style) {
  std::size_t longest = 0;
  std::size_t word = 0;
  for (const Glyph& glyph : parse_glyphs(markup, style)) {
    word = glyph.kind == Break::never ? word + glyph.width : 0;
    longest = std::max(longest, word);
  }
  return longest;
}

}  // namespace lanefit::kit::page
