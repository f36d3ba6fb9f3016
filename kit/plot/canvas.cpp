#include "kit/plot/canvas.hpp"

#include <fmt/format.h>

#include <bit>

#include "kit/text/text.hpp"

namespace lanefit::kit::plot {
namespace {

// Unicode numbers the top three dots of each column first, then the last two.
std::string encode_braille(unsigned dots) {
  const unsigned bits =
      (dots & 0x87U) | ((dots & 0x70U) >> 1U) | ((dots & 0x08U) << 3U);
  return to_utf8(U'\u2800' + bits);
}

// The ASCII character that looks most like a line through `dots`.
std::string approximate_in_ascii(unsigned dots) {
  const unsigned left = dots & 0xFU;
  const unsigned right = dots >> 4U;
  const unsigned rows = left | right;
  if (std::popcount(rows) >= 3) {
    if (left == 0 || right == 0 || left == right) return "|";
    return left < right ? "\\" : "/";
  }
  return rows == 1 ? "'" : rows == 8 ? "_" : "-";
}

}  // namespace

std::string apply_color(const std::string& text, int color,
                        const TextOptions& options) {
  // Mid-tones, which show on both dark and light terminals.
  constexpr int palette[] = {33, 208, 35, 197, 135, 37, 136};
  if (!options.color || text.empty() || text == " ") return text;
  return fmt::format(
      "\x1b[38;5;{}m{}\x1b[0m",
      color == gray ? 244 : palette[color % std::ssize(palette)], text);
}

void Canvas::draw_lines(const std::vector<Polyline>& lines, Layer layer,
                        int color) {
  for (const Polyline& line : lines) {
    const bool is_steep =
        std::abs(line.back().y - line.front().y) * 2 * grid_.rows >
        std::abs(line.back().x - line.front().x) * grid_.columns;
    for (const Point p : grid_.rasterize_lines({line})) {
      const auto [x, y] = grid_.find_pixel(p);
      Glyph& glyph = glyphs_[y / 4 * grid_.columns + x / 2];
      if (layer < glyph.layer) continue;
      // Every other dot makes a background line faint, even without color.
      if (layer == Layer::background && (is_steep ? y : x) % 2 != 0) continue;
      if (layer > glyph.layer) glyph = {layer};
      glyph.color = color;
      glyph.dots |= 1U << (x % 2 * 4 + y % 4);
    }
  }
}

void Canvas::draw_text(Cell start, const std::string& text, Layer layer,
                       int color) {
  const int first = start.row * grid_.columns + start.column;
  const int end = first + static_cast<int>(measure_width(text));
  for (int i = first; i < end; ++i) {
    if (glyphs_[i].layer == Layer::text || glyphs_[i].layer > layer) return;
  }
  for (int i = first; i < end; ++i) {
    glyphs_[i] = {layer, color, 0, i == first ? text : ""};
  }
}

std::string Canvas::format_row(int row, const TextOptions& options) const {
  std::string text;
  for (int column = 0; column < grid_.columns; ++column) {
    const Glyph& glyph = glyphs_[row * grid_.columns + column];
    text += apply_color(glyph.dots == 0  ? glyph.text
                        : !options.ascii ? encode_braille(glyph.dots)
                        : glyph.layer == Layer::line
                            ? approximate_in_ascii(glyph.dots)
                            : ".",
                        glyph.color, options);
  }
  return text;
}

}  // namespace lanefit::kit::plot
