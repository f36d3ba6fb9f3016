// Marching triangles: sample the height on a grid and cut each square in two.
// A contour enters a triangle by one side and leaves by another.

#include <array>
#include <cstddef>

#include "kit/plot/scene.hpp"

namespace lanefit::kit::plot {
namespace {

struct Sample {
  Point at;
  double height = 0.0;
};

void intersect_triangle(const std::array<Sample, 3>& corners, double level,
                        std::vector<Polyline>& segments) {
  Polyline segment;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Sample& a = corners[k];
    const Sample& b = corners[(k + 1) % corners.size()];
    const double rise = b.height - a.height;
    if (!std::isfinite(rise)) return;
    if ((a.height < level) != (b.height < level)) {
      segment.push_back(lerp(a.at, b.at, (level - a.height) / rise));
    }
  }
  if (!segment.empty()) segments.push_back(segment);
}

}  // namespace

std::vector<Polyline> trace_contours(const Contours& contours,
                                     const AxisScale& x, const AxisScale& y) {
  constexpr std::size_t side = 121;  // samples along each axis
  std::vector<Sample> grid;
  for (std::size_t row = 0; row < side; ++row) {
    for (std::size_t column = 0; column < side; ++column) {
      const Point at{static_cast<double>(column) / (side - 1),
                     static_cast<double>(row) / (side - 1)};
      grid.push_back(
          {at, contours.height(x.get_value(at.x), y.get_value(at.y))});
    }
  }

  std::vector<Polyline> segments;
  for (const double level : contours.levels) {
    for (std::size_t i = 0; i + side < grid.size(); ++i) {
      if (i % side == side - 1) continue;
      const Sample& opposite = grid[i + side + 1];
      intersect_triangle({grid[i], grid[i + 1], opposite}, level, segments);
      intersect_triangle({grid[i], grid[i + side], opposite}, level,
                         segments);
    }
  }
  return segments;
}

}  // namespace lanefit::kit::plot
