// A user's names and warnings, made safe for a page.
#pragma once

#include <string>
#include <string_view>

#include "kit/page/document.hpp"
#include "tools/fit/workflow/request.hpp"

namespace lanefit::workflow {

// A name in a sentence.
std::string format_name(std::string_view text);

// A name in a table, where a runaway one would swamp the page.
std::string format_label(std::string_view text);

void write_warnings(kit::Document& page, Warnings warnings);

}  // namespace lanefit::workflow
