// The book's output directory. It may hold unrelated files, so the book keeps
// a manifest of its own files, and replaces or removes only those.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::book {

// Files are first written to a staging directory, so that an interrupted run
// leaves the previous book intact.
class Site {
 public:
  explicit Site(const std::string& directory);  // throws if it is unwritable
  ~Site();
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  std::string output_directory() const { return output_directory_; }
  std::string staging_directory() const { return staging_directory_; }

  // Returns the staged file's path.
  std::string stage_file(const std::string& name,
                         std::string_view text) const;

  // Throws if the file `name` exists and is not in the manifest.
  void require_replaceable(const std::string& name) const;

  // Moves the staged pages, figures, stylesheets and scripts to the output.
  void publish_files() const;

 private:
  std::filesystem::path output_directory_;  // absolute
  std::filesystem::path staging_directory_;
  std::vector<std::string> manifest_;
};

}  // namespace lanefit::book
