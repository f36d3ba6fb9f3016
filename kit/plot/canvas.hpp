// A grid of terminal cells to draw on. A braille character is a block of
// 2×4 dots, so a plot has eight times as many pixels as it has cells.
#pragma once

#include <string>
#include <vector>

#include "kit/plot/geometry.hpp"
#include "kit/plot/paint.hpp"

namespace lanefit::kit::plot {

// A cell shows only its highest layer, which keeps lines clear of clutter.
enum class Layer { empty, background, scatter, line, vertex, text };

constexpr int gray = -1;  // any other color is the index of a series

std::string apply_color(const std::string& text, int color,
                        const TextOptions& options);

class Canvas {
 public:
  explicit Canvas(Grid grid)
      : grid_(grid),
        glyphs_(static_cast<std::size_t>(grid.columns) * grid.rows) {}

  void draw_lines(const std::vector<Polyline>& lines, Layer layer, int color);
  // `text` must fit in the row. It is omitted if it would hide other text.
  void draw_text(Cell start, const std::string& text, Layer layer, int color);

  std::string format_row(int row, const TextOptions& options) const;

 private:
  struct Glyph {
    Layer layer = Layer::empty;
    int color = gray;
    unsigned dots = 0;       // bit 4·column + row
    std::string text = " ";  // shown if there are no dots
  };

  Grid grid_;
  std::vector<Glyph> glyphs_;
};

}  // namespace lanefit::kit::plot
