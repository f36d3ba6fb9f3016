// Converts a Snapshot for the page's script. module.d.ts has its type.
#pragma once

#include <emscripten/val.h>

#include "kit/page/live_figure.hpp"

namespace lanefit::book {

emscripten::val convert_to_js(const kit::Snapshot& snapshot);

}  // namespace lanefit::book
