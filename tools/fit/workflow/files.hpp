#pragma once

#include <istream>
#include <memory>
#include <string>

namespace lanefit::workflow {

struct Source {
  std::unique_ptr<std::istream> stream;
  std::string name;  // for messages
};

// The file at `path`, or standard input for "-". Throws table::InputError.
Source open_source(const std::string& path);

Source make_text_source(const std::string& text, const std::string& name);

}  // namespace lanefit::workflow
