// Runs the real checker, as a learner would.
#pragma once

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "kit/program/process.hpp"
#include "tests/support/catch.hpp"

struct CheckResult {
  int status = 0;
  std::string output;
  std::string unwrapped;  // the same on one line, wherever it was wrapped

  // The names of the mistakes that were diagnosed.
  std::vector<std::string> parse_mistakes() const {
    const std::string label = "Mistake: ";
    std::vector<std::string> names;
    for (auto at = unwrapped.find(label); at != std::string::npos;
         at = unwrapped.find(label, at)) {
      at += label.size();
      names.push_back(unwrapped.substr(at, unwrapped.find(". ", at) - at));
    }
    return names;
  }
};

inline CheckResult run_command(const std::vector<std::string>& command,
                               const std::string& answer = "") {
  using lanefit::kit::Stream;
  const auto result = lanefit::kit::run_process(
      command,
      {.out = Stream::capture,
       .err = Stream::capture,
       .environment = {"ANSWER=" + answer, "LANEFIT_MINIMAL_TIMING=1"}});
  CheckResult checked{result.status, result.output};
  std::istringstream stream(result.output);
  for (std::string word; stream >> word;) {
    checked.unwrapped += word + ' ';
  }
  return checked;
}

inline CheckResult check_directory(const std::string& directory,
                                   std::vector<std::string> arguments,
                                   const std::string& answer = "") {
  arguments.insert(arguments.begin(), {CHECKER, "--folder", directory});
  return run_command(arguments, answer);
}

// One of the answers in answers/.
inline CheckResult check_answer(const std::string& exercise,
                                const std::string& answer) {
  return check_directory(TEST_SOURCES "/answers", {exercise, "--no-timing"},
                         answer);
}

inline std::string make_empty_directory(const std::string& name) {
  std::string directory = SCRATCH "/" + name;
  std::filesystem::remove_all(directory);
  std::filesystem::create_directories(directory);
  return directory;
}
