// Exports a lesson's live figures to the page's script.

#include <emscripten/bind.h>
#include <fmt/format.h>

#include "tools/book/live/snapshot.hpp"

namespace lanefit::book {
namespace {

using emscripten::val;
using kit::LiveFigure;

val get_slider(std::size_t number, double start) {
  const LiveFigure& figure = LiveFigure::find_by_number(number);
  const auto [values, position] = figure.make_slider(start);
  val stops = val::array();
  for (const double value : values) {
    val stop = val::object();
    stop.set("value", value);
    stop.set("text", fmt::format("{:g}", value));
    stops.call<void>("push", stop);
  }
  val result = val::object();
  result.set("name", figure.name());
  result.set("stops", stops);
  result.set("position", position);
  return result;
}

val draw_figure(std::size_t number, double value) {
  return convert_to_js(LiveFigure::find_by_number(number).at(value));
}

EMSCRIPTEN_BINDINGS(figures) {
  emscripten::function("getSlider", get_slider);
  emscripten::function("drawFigure", draw_figure);
}

}  // namespace
}  // namespace lanefit::book
