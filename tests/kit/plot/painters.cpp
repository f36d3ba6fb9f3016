#include <cmath>
#include <limits>
#include <random>
#include <sstream>

#include "kit/plot/paint.hpp"
#include "kit/text/text.hpp"
#include "tests/support/catch.hpp"

using namespace lanefit::kit;

namespace {

// Generates random figures from extreme values and special characters.
class FigureGenerator {
 public:
  Figure generate_figure() {
    if (pick_index(3) == 0) {
      BarChart chart{pick_label(), {}, pick_scale()};
      for (std::size_t i = pick_index(5); i > 0; --i) {
        chart.bars.push_back(
            {pick_label(), pick_value(), pick_index(2) == 0 ? "note" : ""});
      }
      return chart;
    }
    Plot plot{pick_label(), pick_axis(), pick_axis()};
    for (std::size_t k = pick_index(4); k > 0; --k) {
      plot.series.push_back({.label = pick_label(),
                             .x = {pick_value(), pick_value(), pick_value()},
                             .y = {pick_value(), pick_value(), pick_value()},
                             .style = static_cast<Style>(pick_index(3))});
    }
    if (pick_index(20) == 0) {
      plot.contours = {
          pick_label(), [](double x, double y) { return x * y; }, {1}};
    }
    plot.equal_aspect = pick_index(2) == 0;
    plot.rows = static_cast<int>(pick_index(20));
    return plot;
  }

  std::size_t pick_index(std::size_t count) { return engine_() % count; }

 private:
  double pick_value() {
    constexpr double max = std::numeric_limits<double>::max();
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const double values[] = {0,     1,      1 + 2e-16, -1,       3,    5e-324,
                             1e300, 1e-300, -1e-300,   1e15 + 1, 1e15, max,
                             -max,  NAN,    infinity,  -infinity};
    return values[pick_index(std::size(values))];
  }
  std::string pick_label() {
    const std::string labels[] = {"",
                                  "α ≤ σ²",
                                  "<b>&'\"",
                                  "\x1b[2J\r\n\xFF",
                                  repeat_text("価格 ", 90),
                                  repeat_text("w", 300)};
    return labels[pick_index(std::size(labels))];
  }
  Scale pick_scale() {
    return pick_index(2) == 0 ? Scale::log : Scale::linear;
  }
  Axis pick_axis() {
    Axis axis{pick_label(), pick_scale()};
    if (pick_index(4) == 0) axis.min = pick_value();
    if (pick_index(4) == 0) axis.max = pick_value();
    if (pick_index(3) == 0)
      axis.marks = {{pick_label(), pick_value()},
                    {pick_label(), pick_value()}};
    return axis;
  }

  std::mt19937 engine_{1};
};

}  // namespace

TEST_CASE("a bar chart is drawn to scale") {
  const BarChart chart{"Shares", {{"up", 16, "most"}, {"down", -3}}};
  CHECK(paint_text(chart, {.width = 30, .ascii = true}) ==
        "Shares\n"
        "up      |################ most\n"
        "down ###| -3\n");
}

TEST_CASE("a diagonal is drawn in braille from corner to corner") {
  const Axis unit{.min = 0, .max = 1};
  const std::string text = paint_text(
      Plot{.x = unit, .y = unit, .series = {{.y = {0, 1}}}}, {.width = 33});
  CHECK_THAT(text, ContainsSubstring("⡠⠊\n"));
  CHECK_THAT(text, ContainsSubstring("0 ┤⡠⠊"));
}

TEST_CASE("seven curves that coincide can be told apart without color") {
  Plot plot;
  for (char digit = '1'; digit <= '7'; ++digit) {
    plot.series.push_back({.label = {digit}, .y = {0, 1}});
  }
  const std::string text = paint_text(plot);
  const std::size_t axis = text.find("└");
  for (char letter = 'a'; letter <= 'g'; ++letter) {
    CHECK(text.find(letter) < axis);
    CHECK(text.find(letter, axis) != std::string::npos);
  }
  CHECK(text.find('\x1b') == std::string::npos);
  CHECK_THAT(paint_text(plot, {.color = true}), ContainsSubstring("\x1b["));
}

TEST_CASE("any figure in text fits its width and is safe to print") {
  FigureGenerator generator;
  for (int trial = 0; trial < 1500; ++trial) {
    const TextOptions options{
        .width = 30 + static_cast<int>(generator.pick_index(90)),
        .ascii = trial % 2 == 0};
    std::istringstream text(paint_text(generator.generate_figure(), options));
    CAPTURE(trial, text.str());
    for (std::string line; std::getline(text, line);) {
      REQUIRE(static_cast<int>(measure_width(line)) <= options.width);
      REQUIRE(line ==
              (options.ascii ? to_ascii(line) : make_printable(line)));
    }
  }
}

TEST_CASE("any figure in SVG has finite coordinates and escaped labels") {
  FigureGenerator generator;
  for (int trial = 0; trial < 1500; ++trial) {
    std::istringstream svg(paint_svg(generator.generate_figure()));
    CAPTURE(trial, svg.str());
    for (std::string line; std::getline(svg, line);) {
      const std::string tag = line.substr(0, line.find('>'));
      REQUIRE(tag.find("nan") == std::string::npos);
      REQUIRE(tag.find("inf") == std::string::npos);
      REQUIRE(line.find("<b>") == std::string::npos);
      REQUIRE(line.find("&'") == std::string::npos);
      REQUIRE(line == make_printable(line));
    }
  }
}

TEST_CASE("a figure's description gives its numbers") {
  CHECK(
      describe_figure(BarChart{
          .title = "Times", .bars = {{"loop", 4, "4 ms"}, {"SIMD", 1.5}}}) ==
      "Times. A bar chart. loop: 4 ms; SIMD: 1.5.");
  const auto evaluate_quadratic = [](double w) {
    return (w - 1) * (w - 1) + 2;
  };
  CHECK(describe_figure(Plot{
            .title = "Cost",
            .x = {.label = "w"},
            .y = {.label = "J", .scale = Scale::log},
            .series = {sample_function("bowl", 0, 4, evaluate_quadratic, 41),
                       {.label = "tries", .y = {5, -1, 3}}}}) ==
        "Cost. A plot of J (log scale) against w. bowl: from (0, 3) to "
        "(4, 11), lowest at (1, 2). tries: (0, 5), (2, 3).");
}

TEST_CASE("a series of unequal lengths is rejected by name") {
  const Plot plot{.series = {{"odd", {1, 2}, {1, 2, 3}}}};
  CHECK_THROWS_WITH(paint_text(plot),
                    "series \"odd\" has 2 x values but 3 y values");
}

TEST_CASE("a plot shrinks by just enough rows to fit a height") {
  const Plot plot{.title = "A line",
                  .x = {.label = "x"},
                  .series = {{.label = "y", .y = {1, 2}}},
                  .rows = 20};
  const auto count_lines = [&](int height) {
    return split_lines(paint_text(plot, {.height = height})).size();
  };
  CHECK(count_lines(0) == 25);
  CHECK(count_lines(40) == 25);
  CHECK(count_lines(22) == 22);
  CHECK(count_lines(3) == 9);
}
