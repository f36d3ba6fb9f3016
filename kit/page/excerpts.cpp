#include "kit/page/excerpts.hpp"

#include <algorithm>
#include <stdexcept>

#include "kit/page/markup.hpp"

namespace lanefit::kit::page {
namespace {

std::vector<std::string> dedent_lines(std::string_view code) {
  code = code.substr(0, code.find_last_not_of(" \n") + 1);
  code.remove_prefix(std::min(code.find_first_not_of('\n'), code.size()));
  std::vector<std::string> lines = split_printable_lines(code);
  std::size_t indent = std::string::npos;
  for (const std::string& line : lines) {
    indent = std::min(indent, line.find_first_not_of(' '));
  }
  for (std::string& line : lines) {
    line.erase(0, indent);
  }
  return lines;
}

}  // namespace

Listing find_listing(std::string_view name) {
  const std::string region = "the source region [" + std::string(name) + "]";
  for (std::vector<Excerpt> found :
       {get_own_excerpts(), get_shared_excerpts()}) {
    std::erase_if(found, [&](const Excerpt& e) { return e.name != name; });
    if (found.size() > 1) {
      throw std::logic_error(region + " is in both " +
                             std::string(found[0].file) + " and " +
                             std::string(found[1].file));
    }
    if (found.size() == 1) {
      return {std::string(found[0].file), dedent_lines(found[0].code)};
    }
  }
  throw std::logic_error(region + " does not exist");
}

}  // namespace lanefit::kit::page
