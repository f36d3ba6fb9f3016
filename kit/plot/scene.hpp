// The layout of a figure, which both painters share. They only scale and draw
// it. All positions run from 0 to 1.
#pragma once

#include <string>
#include <vector>

#include "kit/plot/axis_scale.hpp"
#include "kit/plot/figure.hpp"
#include "kit/plot/geometry.hpp"

namespace lanefit::kit::plot {

struct BarScene {
  std::string title;
  std::vector<Bar> bars;  // each runs from the position `zero` to its `value`
  double zero = 0.0;
};

// A painter's page, in character cells.
struct PageMetrics {
  int width = 80;
  double cell_aspect = 0.5;  // width over height
  int columns_per_tick = 11;
  bool ascii = false;
};

struct ReferenceLine {
  Polyline line;
  bool is_vertical = false;
  std::string label;  // printable, and at most half as wide as the grid
  Cell label_start;   // of the label with a space on either side
};

struct Trace {
  std::string label;
  Style style = Style::line;
  std::vector<Polyline> lines;
  std::vector<Polyline> dots;
  // Where several lines share a plot, each carries a letter at its `tags`,
  // so that they can be told apart without color.
  char letter = 0;
  std::vector<Point> tags;

  // Whether large markers would leave the rest of the plot visible.
  bool is_sparse() const { return dots.size() <= 60; }
};

struct PlotScene {
  Grid grid;       // the plotting area
  int gutter = 0;  // the columns to its left, for the y axis
  std::vector<Mark> x_ticks;
  std::vector<Mark> y_ticks;
  std::vector<Polyline> contours;
  std::vector<Trace> traces;
  std::vector<ReferenceLine> references;
};

BarScene lay_out_bars(const BarChart& chart);
PlotScene lay_out_plot(const Plot& plot, const PageMetrics& page);

// Throws std::invalid_argument if x and y differ in length.
std::vector<Point> get_points(const Series& series);

// Adds " (log scale)" to `label` where that applies.
std::string append_scale(const std::string& label, Scale scale);

// Short segments that together make the contour lines.
std::vector<Polyline> trace_contours(const Contours& contours,
                                     const AxisScale& x, const AxisScale& y);

// Positions the reference lines' labels and the traces' tags.
void place_labels(PlotScene& scene);

}  // namespace lanefit::kit::plot
