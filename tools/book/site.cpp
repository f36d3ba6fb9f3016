#include "tools/book/site.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "kit/program/files.hpp"
#include "kit/text/text.hpp"

namespace lanefit::book {

namespace fs = std::filesystem;

constexpr const char* manifest_path = ".lanefit-book/written.txt";

Site::Site(const std::string& directory) {
  if (directory.empty()) {
    throw std::invalid_argument("--output needs the name of a directory");
  }
  staging_directory_ = fs::absolute(directory) / ".lanefit-book/draft";
  std::error_code error;
  fs::remove_all(staging_directory_, error);  // left by an interrupted run
  fs::create_directories(staging_directory_, error);
  if (error) {
    throw std::system_error(error, "cannot write the book in " + directory);
  }
  output_directory_ = fs::canonical(directory);
  manifest_ = kit::split_lines(
      kit::read_file(output_directory_ / manifest_path).value_or(""));
}

Site::~Site() {
  std::error_code ignored;
  fs::remove_all(staging_directory_, ignored);
  fs::remove(staging_directory_.parent_path(), ignored);  // only if empty
}

std::string Site::stage_file(const std::string& name,
                             std::string_view text) const {
  kit::write_file(staging_directory_ / name, text);
  return staging_directory_ / name;
}

void Site::require_replaceable(const std::string& name) const {
  const std::string path = output_directory_ / name;
  if (fs::exists(fs::symlink_status(path)) &&
      std::ranges::count(manifest_, name) == 0) {
    throw std::runtime_error(
        path +
        " is not part of an earlier book, so it will not be replaced; "
        "move it, or choose another directory with --output");
  }
}

void Site::publish_files() const {
  const std::set<fs::path> extensions{".html", ".svg", ".css", ".js"};
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(staging_directory_)) {
    const fs::path& file = entry.path();
    if (!extensions.contains(file.extension())) continue;
    require_replaceable(file.filename());
    names.insert(file.filename());
  }
  for (const std::string& name : manifest_) {
    const bool is_filename =
        !name.empty() && name.find('/') == std::string::npos;
    if (is_filename && !names.contains(name))
      fs::remove(output_directory_ / name);
  }
  kit::write_file(output_directory_ / manifest_path,
                  fmt::format("{}\n", fmt::join(names, "\n")));
  for (const std::string& name : names) {
    fs::rename(staging_directory_ / name, output_directory_ / name);
  }
}

}  // namespace lanefit::book
