#include "tools/fit/workflow/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>

#include "kit/text/text.hpp"
#include "tools/fit/table/lines.hpp"
#include "tools/fit/table/message.hpp"

namespace lanefit::workflow {

Source open_source(const std::string& path) {
  if (path == "-") {
    return {std::make_unique<std::istream>(std::cin.rdbuf()),
            "standard input"};
  }
  const std::string name = kit::make_printable(path);
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  struct stat status {};
  if (!*stream || stat(path.c_str(), &status) != 0) {
    throw table::InputError(
        fmt::format("cannot open {}: {}.", name, std::strerror(errno)));
  }
  if (S_ISDIR(status.st_mode)) {
    throw table::InputError(name + " is a directory, not a file.");
  }
  table::check_file_size(name, status.st_size);
  return {std::move(stream), name};
}

Source make_text_source(const std::string& text, const std::string& name) {
  return {std::make_unique<std::istringstream>(text), name};
}

}  // namespace lanefit::workflow
