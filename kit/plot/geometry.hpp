// Polylines in the unit square, whose origin is the plot's bottom left
// corner, and the grid of character cells that covers it.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace lanefit::kit::plot {

struct Point {
  double x = 0.0;
  double y = 0.0;

  bool operator==(const Point&) const = default;
};

// A polyline of one point is a dot.
using Polyline = std::vector<Point>;

inline Point lerp(Point a, Point b, double t) {
  return {a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

// The index of the nearest of `count` evenly spaced positions from 0 to 1.
inline int quantize_position(double position, int count) {
  return static_cast<int>(
      std::lround(std::clamp(position, 0.0, 1.0) * (count - 1)));
}

// Counted from the top left corner.
struct Cell {
  int column = 0;
  int row = 0;
};

// Each cell has 2×4 pixels, as a braille character has.
struct Grid {
  int columns = 0;
  int rows = 0;

  Cell find_pixel(Point p) const {
    return {quantize_position(p.x, 2 * columns),
            quantize_position(1 - p.y, 4 * rows)};
  }
  Cell find_cell(Point p) const {
    const Cell pixel = find_pixel(p);
    return {pixel.column / 2, pixel.row / 4};
  }
  // A point in each pixel that `lines` cross, in order.
  std::vector<Point> rasterize_lines(
      const std::vector<Polyline>& lines) const;
};

// The parts of the line through `points` that are in the unit square, without
// the vertices that are too close together to see. A NaN breaks the line.
std::vector<Polyline> clip_polyline(const std::vector<Point>& points);

}  // namespace lanefit::kit::plot
