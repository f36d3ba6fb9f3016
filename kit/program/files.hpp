// Whole files: reading, writing and locking them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lanefit::kit {

// std::nullopt if the file cannot be opened.
std::optional<std::string> read_file(const std::string& path);

// Throws std::runtime_error, naming the file, if it cannot be written.
void write_file(const std::string& path, std::string_view text);

// Waits until no other process has locked the file at `path`, and locks it
// for this object's lifetime. CMake's file(LOCK) takes the same kind of lock.
class FileLock {
 public:
  explicit FileLock(const std::string& path);  // throws std::system_error
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace lanefit::kit
