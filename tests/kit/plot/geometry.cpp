#include <cmath>
#include <random>

#include "kit/plot/scene.hpp"
#include "tests/support/catch.hpp"

using namespace lanefit::kit;
using namespace lanefit::kit::plot;

namespace {

std::string join_tick_labels(const Axis& axis, int count) {
  std::string labels;
  for (const Mark& tick : AxisScale(axis, {}).make_ticks(count)) {
    labels += tick.label;
    labels += ' ';
  }
  return labels;
}

double compute_distance(Point a, Point b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

}  // namespace

TEST_CASE("ticks fall on round values") {
  CHECK(join_tick_labels({.min = 0, .max = 1}, 5) == "0 0.2 0.4 0.6 0.8 1 ");
  CHECK(join_tick_labels({.min = -13, .max = 27}, 4) == "-10 0 10 20 ");
  CHECK(join_tick_labels({.scale = Scale::log, .min = 1, .max = 1e4}, 5) ==
        "1 10 100 1000 10000 ");
  CHECK(join_tick_labels({.scale = Scale::log, .min = 1e-300, .max = 1e300},
                         4) == "1e-200 1 1e200 ");
}

TEST_CASE(
    "a tick's label is the value at its position, at any size and offset") {
  std::mt19937 engine(7);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int trial = 0; trial < 500; ++trial) {
    const double low = uniform(engine) * std::pow(10, 280 * uniform(engine));
    const double length =
        std::abs(low) * std::pow(10, 7 * uniform(engine) - 4);
    const AxisScale scale({}, {low, low + length});
    const auto ticks = scale.make_ticks(5);
    CAPTURE(low, length);
    REQUIRE(ticks.size() >= 2);
    for (const Mark& tick : ticks) {
      REQUIRE(tick.label.size() <= 21);  // 14 digits, "-." and "e-280"
      REQUIRE_THAT(scale.get_position(std::stod(tick.label)),
                   WithinAbs(tick.at, 1e-3));
    }
  }
}

TEST_CASE("ticks far from zero have enough digits to differ") {
  CHECK(join_tick_labels({.min = 1e10, .max = 1e10 + 2}, 4) ==
        "1e10 1.00000000005e10 1.0000000001e10 1.00000000015e10 "
        "1.0000000002e10 ");
}

TEST_CASE("a constant series lies across the middle") {
  for (const Scale type : {Scale::linear, Scale::log}) {
    for (const double value : {1e-300, 1.0, 1e300}) {
      const AxisScale scale({.scale = type}, {value, value});
      CHECK_THAT(scale.get_position(value), WithinAbs(0.5, 1e-9));
      CHECK(scale.make_ticks(5).size() >= 2);
    }
  }
}

TEST_CASE("equal aspect makes a unit equally long on both axes") {
  const Plot plot{.series = {{.x = {0, 1}, .y = {0, 10}}},
                  .equal_aspect = true};
  const PlotScene scene = lay_out_plot(plot, {.cell_aspect = 0.5});
  const Polyline& line = scene.traces.at(0).lines.at(0);
  const double width = (line[1].x - line[0].x) * scene.grid.columns * 0.5;
  const double height = (line[1].y - line[0].y) * scene.grid.rows;
  CHECK_THAT(height, WithinRel(10 * width, 1e-12));
}

TEST_CASE("a line is clipped at the frame and broken at a gap") {
  const auto lines =
      clip_polyline({{0, 0}, {0.5, 2}, {1, 0}, {NAN, 0}, {0.5, 0.5}});
  REQUIRE(lines.size() == 3);
  CHECK(compute_distance(lines[0].back(), {0.25, 1}) < 1e-6);
  CHECK(compute_distance(lines[1].front(), {0.75, 1}) < 1e-6);
  CHECK(lines[2].size() == 1);
}

TEST_CASE("decimating a long line keeps its one spike") {
  std::vector<Point> points(100'000);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {static_cast<double>(i) / 1e5, i == 54'321 ? 0.9 : 0.1};
  }
  const Polyline line = clip_polyline(points).at(0);
  CHECK(line.size() < 2500);
  CHECK(std::count(line.begin(), line.end(), points[54'321]) == 1);
}

TEST_CASE("the contour of x² + y² is a complete circle") {
  const AxisScale scale({.min = -2, .max = 2}, {});
  const auto evaluate_quadratic = [](double x, double y) {
    return x * x + y * y;
  };
  double length = 0;
  double max_error = 0;
  for (const Polyline& segment : trace_contours(
           {.height = evaluate_quadratic, .levels = {1}}, scale, scale)) {
    length += compute_distance(segment.at(0), segment.at(1));
    max_error = std::max(
        max_error, std::abs(compute_distance(segment[0], {0.5, 0.5}) - 0.25));
  }
  CHECK(max_error < 1e-3);
  CHECK_THAT(length, WithinRel(2 * std::acos(-1.0) * 0.25, 1e-3));
}

TEST_CASE("a reference line's label avoids the data and other labels") {
  const Axis unit{.min = 0, .max = 1};
  Plot plot{.x = unit, .y = unit, .series = {{.y = {1, 1}}}};
  plot.x.marks = {{"first", 0}, {"second", 0}};
  const PlotScene scene = lay_out_plot(plot, {});
  CHECK(scene.references.at(0).label_start.row == 1);
  CHECK(scene.references.at(1).label_start.row == 2);
}

TEST_CASE("bars are in proportion, on either side of zero") {
  const BarScene scene =
      lay_out_bars({.bars = {{"", -1}, {"", 3}, {"", NAN}}});
  CHECK(scene.zero == 0.25);
  CHECK(scene.bars[0].value == 0);
  CHECK(scene.bars[1].value == 1);
  CHECK(scene.bars[2].value == scene.zero);
}
