// Directories of answers, as a learner might leave them.
#pragma once

#include <algorithm>
#include <fstream>

#include "tests/tools/check/checker.hpp"

namespace fs = std::filesystem;

inline constexpr const char* solutions =
    TEST_SOURCES "/../../../lessons/exercises/solutions";

inline size_t count_exercises() {
  return std::count_if(
      fs::directory_iterator(solutions), fs::directory_iterator(),
      [](const auto& file) { return file.path().extension() == ".cpp"; });
}

inline std::string format_solved_count(size_t count) {
  return " " + std::to_string(count) + " of " +
         std::to_string(count_exercises()) + " solved";
}

// Made from the solutions, as the learner may have changed the shipped ones.
inline std::string write_starters(const std::string& name) {
  std::string directory = make_empty_directory(name);
  REQUIRE(run_command({CMAKE, "-DINTO=" + directory, "-P",
                       TEST_SOURCES "/../../exercises/starters.cmake"})
              .status == 0);
  return directory;
}

// `code` starts on line 3.
inline void write_answer(const std::string& directory,
                         const std::string& exercise,
                         const std::string& code) {
  std::ofstream(directory + "/" + exercise + ".cpp")
      << "#include \"kit/checker/exercise.hpp\"\n"
      << "namespace lanefit::exercise {\n"
      << code << "\n}\n";
}

inline void write_prediction(
    const std::string& directory, const std::string& body,
    const std::string& model = "const Model& model") {
  write_answer(
      directory, "01_prediction",
      "double predict_one(Values x, " + model + ") {\n" + body + "\n}");
}

inline void write_cost(const std::string& directory,
                       const std::string& body) {
  write_answer(
      directory, "02_cost",
      "double compute_cost(MatrixView x, Values y, const Model& model) {\n" +
          body + "\n}");
}
