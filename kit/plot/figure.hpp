// A figure is a value: it says what to draw, and paint.hpp draws it.
//
//   Plot{.title = "The learning curve",
//        .x = {.label = "iteration"},
//        .y = {.label = "J", .scale = Scale::log},
//        .series = {{.label = "α = 0.1", .y = descent.costs}}}
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace lanefit::kit {

enum class Scale { linear, log };

struct Bar {
  std::string label;
  double value = 0.0;
  std::string note;  // written beside the bar; the value itself if empty
};

// Horizontal bars, in the order given. Negative bars grow to the left.
struct BarChart {
  std::string title;
  std::vector<Bar> bars;
  Scale scale = Scale::linear;
};

// A labelled reference line across the plot, at one value of its axis.
struct Mark {
  std::string label;
  double at = 0.0;
};

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
  // An unset limit fits the data. Data outside the limits is clipped.
  std::optional<double> min;
  std::optional<double> max;
  std::vector<Mark> marks;
};

enum class Style {
  line,
  points,
  path,  // a line with its points marked
};

// A point that cannot be plotted (NaN, infinite, or not positive on a log
// axis) is omitted, and breaks the line.
struct Series {
  std::string label;      // empty omits it from the legend
  std::vector<double> x;  // empty means 0, 1, 2 …
  std::vector<double> y;
  Style style = Style::line;
};

// The lines height(x, y) = level, drawn under the series.
struct Contours {
  std::string label;
  std::function<double(double, double)> height;
  std::vector<double> levels;
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::optional<Contours> contours;
  // Widens one linear axis until a unit is equally long on both, so that a
  // circle looks round.
  bool equal_aspect = false;
  int rows = 14;  // the height in lines of text; an SVG is in proportion
};

using Figure = std::variant<BarChart, Plot>;

// The line y = f(x) at `sample_count` evenly spaced x, at least 2.
inline Series sample_function(std::string label, double from, double to,
                              const std::function<double(double)>& f,
                              std::size_t sample_count = 200) {
  Series series{.label = std::move(label)};
  const auto intervals = static_cast<double>(sample_count - 1);
  for (std::size_t i = 0; i < sample_count; ++i) {
    series.x.push_back(
        std::lerp(from, to, static_cast<double>(i) / intervals));
    series.y.push_back(f(series.x.back()));
  }
  return series;
}

}  // namespace lanefit::kit
