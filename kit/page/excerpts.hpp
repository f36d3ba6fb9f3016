// Marked regions of the source. cmake/CutExcerpts.cmake cuts them out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit::page {

struct Excerpt {
  std::string_view name;
  std::string_view file;  // relative to the project's root
  std::string_view code;
};

// Generated code defines the first and calls the second.
std::vector<Excerpt> shared_excerpts();
bool set_own_excerpts(std::vector<Excerpt> excerpts);

struct Listing {
  std::string file;
  std::vector<std::string> lines;  // without their common indentation
};

// The lesson's own regions hide shared ones. A name that is unknown, or that
// two files use, throws std::logic_error.
Listing find_listing(std::string_view name);

}  // namespace lanefit::kit::page
