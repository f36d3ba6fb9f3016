// The project's source files, and their URLs in the book. Paths are relative
// to the project's root.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace lanefit::book {

// The text of each file that Embed.cmake compiles into the program, by path.
// An exercise has no code here, since that may be the reader's answer.
const std::map<std::string, std::string_view>& get_embedded_files();

// A source file shares a page with the headers of the same name. This is the
// name of that group, such as "simd/gradient".
std::string get_group_name(const std::string& path);
std::string get_page_name(const std::string& path);

// The HTML id of the file's listing. Its line 12 has that id and "-12".
std::string get_anchor(const std::string& path);

// Line 0 is the top of the file.
std::string get_source_url(const std::string& path, std::size_t line = 0);

// Whether `line` opens or closes a region that lessons can show.
bool is_region_marker(std::string_view line);

}  // namespace lanefit::book
