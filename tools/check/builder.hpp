// Locates and compiles answers. A learner's file is not part of the CMake
// build: it is compiled here, alone, into a module that a harness loads. It
// is never modified.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kit/program/files.hpp"

namespace lanefit::checker {

enum class BuildMode { checked, optimized };

struct Module {
  std::string path;
  bool compiled = false;
  bool recompiled = false;  // false if it came from the cache
  std::string messages;     // the compiler's
  std::string messages_path;
};

class ExerciseBuilder {
 public:
  // `directory` holds the answers; empty means lessons/exercises. Waits for
  // any other check of that directory to end. Throws outside a checkout.
  explicit ExerciseBuilder(const std::string& directory);

  const std::string& answer_directory() const { return answer_directory_; }
  std::string get_answer_path(const std::string& exercise) const;
  std::string get_solution_path(const std::string& exercise) const;
  std::string get_work_directory(const std::string& exercise) const;
  std::string get_harness_path(const std::string& name) const;

  Module compile_answer(
      const std::string& exercise, BuildMode mode,
      const std::vector<std::string>& extra_flags = {}) const;

 private:
  std::string harness_directory_;
  std::string course_directory_;
  std::string answer_directory_;
  std::string work_directory_;
  std::vector<std::string> compile_command_;
  std::optional<kit::FileLock> lock_;
};

// Makes `path` relative to the working directory, if it is inside it.
std::string shorten_path(const std::string& path);

}  // namespace lanefit::checker
