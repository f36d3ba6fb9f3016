// A figure's text alternative, for a reader who cannot see it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "kit/plot/paint.hpp"
#include "kit/plot/scene.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace plot {
namespace {

std::string format_point(Point p) {
  return fmt::format("({}, {})", format_number(p.x), format_number(p.y));
}

// Lists up to 12 points. Of more, it gives the end points and the extrema.
std::string summarize_points(const std::vector<Point>& points, Style style) {
  if (points.size() <= 12) {
    std::vector<std::string> items(points.size());
    std::ranges::transform(points, items.begin(), format_point);
    return fmt::format("{}", fmt::join(items, ", "));
  }
  std::string text =
      style == Style::points
          ? fmt::format("{} points", points.size())
          : fmt::format("from {} to {}", format_point(points.front()),
                        format_point(points.back()));
  const auto add_extremum = [&](const char* name, Point p) {
    if (style == Style::points ||
        (p.y != points.front().y && p.y != points.back().y)) {
      text += fmt::format(", {} at {}", name, format_point(p));
    }
  };
  const auto [min, max] = std::ranges::minmax_element(points, {}, &Point::y);
  add_extremum("lowest", *min);
  add_extremum("highest", *max);
  return text;
}

std::string describe_axis(const Axis& axis, const char* default_label) {
  return append_scale(axis.label.empty() ? default_label : axis.label,
                      axis.scale);
}

std::string describe_content(const BarChart& chart) {
  std::vector<std::string> bars;
  for (const Bar& bar : lay_out_bars(chart).bars) {
    bars.push_back(fmt::format("{}: {}", bar.label, bar.note));
  }
  return fmt::format("A bar chart. {}.", fmt::join(bars, "; "));
}

std::string describe_content(const Plot& plot) {
  std::string text =
      fmt::format("A plot of {} against {}.", describe_axis(plot.y, "y"),
                  describe_axis(plot.x, "x"));
  if (plot.contours) {
    text += fmt::format(" Contours: {}.", plot.contours->label);
  }
  for (const Series& series : plot.series) {
    std::vector<Point> points = get_points(series);
    std::erase_if(points, [&](Point p) {
      return !is_plottable(p.x, plot.x.scale) ||
             !is_plottable(p.y, plot.y.scale);
    });
    if (points.empty()) continue;
    text += fmt::format(" {}: {}.",
                        series.label.empty() ? "The data" : series.label,
                        summarize_points(points, series.style));
  }
  for (const Axis* axis : {&plot.x, &plot.y}) {
    for (const Mark& mark : axis->marks) {
      if (!is_plottable(mark.at, axis->scale)) continue;
      text +=
          fmt::format(" A line at {} {} marks {}.", format_number(mark.at),
                      axis == &plot.x ? "across" : "up", mark.label);
    }
  }
  return text;
}

}  // namespace
}  // namespace plot

std::string describe_figure(const Figure& figure) {
  const auto describe_kind = [](const auto& kind) {
    const bool needs_period =
        !kind.title.empty() && !kind.title.ends_with('?');
    return kind.title + (needs_period ? ". " : " ") +
           plot::describe_content(kind);
  };
  return make_printable(std::visit(describe_kind, figure));
}

}  // namespace lanefit::kit
