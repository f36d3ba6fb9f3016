// The two ways to draw a figure. Both throw std::invalid_argument for a
// series whose x and y differ in length.
#pragma once

#include <string>

#include "kit/plot/figure.hpp"

namespace lanefit::kit {

struct TextOptions {
  int width = 80;  // no line is wider; widths below 30 count as 30
  bool color = false;
  bool ascii = false;  // no braille, and labels transliterated
  int height = 0;  // a taller plot shrinks, to 4 rows at least; 0 is no limit
};

// The title, the picture and the legend. Every line ends in '\n'.
std::string paint_text(const Figure& figure, const TextOptions& options = {});

// A standalone SVG document, which follows prefers-color-scheme.
std::string paint_svg(const Figure& figure);

// The figure's text alternative, in one line: its title and main numbers.
std::string describe_figure(const Figure& figure);

}  // namespace lanefit::kit
