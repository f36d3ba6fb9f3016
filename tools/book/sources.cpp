#include "tools/book/sources.hpp"

#include <fmt/format.h>

#include "tools/book/markdown.hpp"

namespace lanefit::book {
namespace {

std::string remove_kernels_prefix(const std::string& path) {
  return path.starts_with("kernels/") ? path.substr(8) : path;
}

std::string make_slug(const std::string& path) {
  return replace_matches(path, "[/.]", [](const Match&) { return "-"; });
}

}  // namespace

std::string get_group_name(const std::string& path) {
  std::string name =
      remove_kernels_prefix(path.substr(0, path.find_first_of("-.")));
  if (!name.starts_with("include/")) return name;

  // A public header goes with its implementation. If several directories
  // have a file of that name, the one in simd/ is only the inner loop.
  const std::string stem = name.substr(name.rfind('/'));
  for (const char* directory :
       {"runtime", "model", "prepare", "solve", "simd"}) {
    name = directory + stem;
    if (get_embedded_files().contains("kernels/" + name + ".cpp"))
      return name;
  }
  return (stem == "/plain" ? "plain" : "include") + stem;
}

std::string get_page_name(const std::string& path) {
  return make_slug(get_group_name(path));
}

std::string get_anchor(const std::string& path) {
  return make_slug(remove_kernels_prefix(path));
}

std::string get_source_url(const std::string& path, std::size_t line) {
  return get_page_name(path) + ".html#" + get_anchor(path) +
         (line == 0 ? "" : fmt::format("-{}", line));
}

bool is_region_marker(std::string_view line) {
  return line.ends_with(']') &&
         !find_matches(line, R"(^ *// \[\S+\]$)").empty();
}

}  // namespace lanefit::book
