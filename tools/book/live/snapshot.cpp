#include "tools/book/live/snapshot.hpp"

#include <emscripten/bind.h>

#include "kit/page/markup.hpp"
#include "kit/plot/paint.hpp"

namespace lanefit::book {

using emscripten::val;
using kit::page::Font;

val convert_to_js(const kit::Snapshot& snapshot) {
  val figures = val::array();
  for (const kit::Figure& figure : snapshot.figures) {
    val image = val::object();
    image.set("svg", kit::paint_svg(figure));
    image.set("alt", kit::describe_figure(figure));
    figures.call<void>("push", image);
  }
  val runs = val::array();
  for (const auto& [text, font] :
       kit::page::parse_markup(snapshot.sentence)) {
    val run = val::object();
    run.set("text", text);
    run.set("tag", font == Font::code       ? "code"
                   : font == Font::emphasis ? "strong"
                                            : "span");
    runs.call<void>("push", run);
  }
  val result = val::object();
  result.set("figures", figures);
  result.set("sentence", runs);
  return result;
}

}  // namespace lanefit::book
