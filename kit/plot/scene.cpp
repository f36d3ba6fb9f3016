#include "kit/plot/scene.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "kit/text/text.hpp"

namespace lanefit::kit::plot {
namespace {

bool is_within_limits(const Axis& axis, double value) {
  return is_plottable(value, axis.scale) &&
         value >= axis.min.value_or(value) &&
         value <= axis.max.value_or(value);
}

// The x and y scales, for a plotting area whose width over height is
// `aspect`.
std::pair<AxisScale, AxisScale> fit_scales(const Plot& plot, double aspect) {
  Extent xs;
  Extent ys;
  for (const Series& series : plot.series) {
    for (const Point p : get_points(series)) {
      if (!is_within_limits(plot.x, p.x) || !is_plottable(p.y, plot.y.scale))
        continue;
      xs.include_value(p.x);
      ys.include_value(p.y);
    }
  }
  AxisScale x(plot.x, xs);
  AxisScale y(plot.y, ys);
  if (plot.equal_aspect && plot.x.scale == Scale::linear &&
      plot.y.scale == Scale::linear) {
    x.widen_range(y.get_half_length() * aspect);
    y.widen_range(x.get_half_length() / aspect);
  }
  return {x, y};
}

int measure_gutter(const std::vector<Mark>& ticks) {
  std::size_t max_width = 0;
  for (const Mark& tick : ticks) {
    max_width = std::max(max_width, tick.label.size());
  }
  return static_cast<int>(max_width) + 2;
}

Trace trace_series(const Series& series, const AxisScale& x,
                   const AxisScale& y) {
  Trace trace{series.label, series.style};
  std::vector<Point> points = get_points(series);
  for (Point& p : points) {
    p = {x.get_position(p.x), y.get_position(p.y)};
    if (series.style != Style::line && !clip_polyline({p}).empty()) {
      trace.dots.push_back({p});
    }
  }
  if (series.style != Style::points) trace.lines = clip_polyline(points);
  return trace;
}

}  // namespace

std::vector<Point> get_points(const Series& series) {
  if (!series.x.empty() && series.x.size() != series.y.size()) {
    throw std::invalid_argument(fmt::format(
        "series \"{}\" has {} x values but {} y values",
        make_printable(series.label), series.x.size(), series.y.size()));
  }
  std::vector<Point> points(series.y.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {series.x.empty() ? static_cast<double>(i) : series.x[i],
                 series.y[i]};
  }
  return points;
}

std::string append_scale(const std::string& label, Scale scale) {
  return scale == Scale::log ? label + " (log scale)" : label;
}

BarScene lay_out_bars(const BarChart& chart) {
  Extent values;
  for (const Bar& bar : chart.bars) {
    if (is_plottable(bar.value, chart.scale)) values.include_value(bar.value);
  }
  // A log scale has no zero, so its bars start a little below the minimum.
  const bool is_log = chart.scale == Scale::log;
  values.include_value(is_log ? values.low / 3 : 0.0);
  const AxisScale scale(
      {.scale = chart.scale, .min = values.low, .max = values.high}, values);

  BarScene scene{append_scale(chart.title, chart.scale), chart.bars,
                 is_log ? 0.0 : scale.get_position(0)};
  for (Bar& bar : scene.bars) {
    if (bar.note.empty()) bar.note = format_number(bar.value);
    const double end = scale.get_position(bar.value);
    bar.value = std::isnan(end) ? scene.zero : std::clamp(end, 0.0, 1.0);
  }
  return scene;
}

PlotScene lay_out_plot(const Plot& plot, const PageMetrics& page) {
  const int rows = std::max(plot.rows, 4);
  const int y_tick_count = rows * 2 / 5;
  const auto fit_beside_gutter = [&](int gutter) {
    return fit_scales(plot, (page.width - gutter) * page.cell_aspect / rows);
  };
  // With equal_aspect, the y ticks depend on the width of their own labels,
  // so a first pass estimates it.
  const auto scales = fit_beside_gutter(
      measure_gutter(fit_beside_gutter(6).second.make_ticks(y_tick_count)));
  const auto& [x, y] = scales;

  PlotScene scene{.y_ticks = y.make_ticks(y_tick_count)};
  scene.gutter = measure_gutter(scene.y_ticks);
  scene.grid = {page.width - scene.gutter, rows};
  scene.x_ticks = x.make_ticks(scene.grid.columns / page.columns_per_tick);
  if (plot.contours) scene.contours = trace_contours(*plot.contours, x, y);
  for (const Series& series : plot.series) {
    scene.traces.push_back(trace_series(series, x, y));
  }
  for (const bool is_vertical : {false, true}) {
    for (const Mark& mark : (is_vertical ? plot.x : plot.y).marks) {
      const double at = (is_vertical ? x : y).get_position(mark.at);
      if (std::isnan(at) || at < 0 || at > 1) continue;
      const std::string label = make_printable(mark.label);
      scene.references.push_back(
          {is_vertical ? Polyline{{at, 1}, {at, 0}}
                       : Polyline{{0, at}, {1, at}},
           is_vertical,
           truncate_text(page.ascii ? to_ascii(label) : label,
                         scene.grid.columns / 2 - 3)});
    }
  }
  place_labels(scene);
  return scene;
}

}  // namespace lanefit::kit::plot
