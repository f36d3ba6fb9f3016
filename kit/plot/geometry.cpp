#include "kit/plot/geometry.hpp"

#include <cstddef>
#include <optional>
#include <utility>

namespace lanefit::kit::plot {
namespace {

bool has_nan(Point p) {
  return std::isnan(p.x) || std::isnan(p.y);
}

// The part of a→b that is in the unit square (Liang–Barsky).
std::optional<std::pair<Point, Point>> clip_segment(Point a, Point b) {
  constexpr double low =
      -1e-9;  // the tolerance keeps a point on the boundary
  constexpr double high = 1 - low;
  double enter = 0.0;
  double leave = 1.0;
  for (const auto& [from, to] : {std::pair{a.x, b.x}, std::pair{a.y, b.y}}) {
    if (std::max(from, to) < low || std::min(from, to) > high) {
      return std::nullopt;
    }
    if (from == to) continue;
    const double at_low = (low - from) / (to - from);
    const double at_high = (high - from) / (to - from);
    enter = std::max(enter, std::min(at_low, at_high));
    leave = std::min(leave, std::max(at_low, at_high));
  }
  if (enter > leave) return std::nullopt;
  return std::pair{lerp(a, b, enter), leave < 1 ? lerp(a, b, leave) : b};
}

}  // namespace

std::vector<Point> Grid::rasterize_lines(
    const std::vector<Polyline>& lines) const {
  std::vector<Point> points;
  for (const Polyline& line : lines) {
    points.push_back(line.front());
    for (std::size_t k = 1; k < line.size(); ++k) {
      const Cell from = find_pixel(line[k - 1]);
      const Cell to = find_pixel(line[k]);
      const int steps = std::max(std::abs(to.column - from.column),
                                 std::abs(to.row - from.row));
      for (int i = 1; i <= steps; ++i) {
        points.push_back(
            lerp(line[k - 1], line[k], static_cast<double>(i) / steps));
      }
    }
  }
  return points;
}

std::vector<Polyline> clip_polyline(const std::vector<Point>& points) {
  constexpr double min_spacing = 1e-3;  // under a pixel of an SVG
  std::vector<Polyline> lines;
  bool is_connected = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point to = points[i];
    const Point from = i == 0 || has_nan(points[i - 1]) ? to : points[i - 1];
    const auto visible = has_nan(to) ? std::nullopt : clip_segment(from, to);
    if (visible) {
      const auto [start, end] = *visible;
      if (!is_connected) lines.push_back({start});
      const Point last = lines.back().back();
      if (std::hypot(end.x - last.x, end.y - last.y) >= min_spacing) {
        lines.back().push_back(end);
      }
    }
    is_connected = visible && visible->second == to;
  }
  return lines;
}

}  // namespace lanefit::kit::plot
