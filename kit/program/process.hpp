// This process and its children.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lanefit::kit {

// The running program, with links resolved, and the directory that holds it.
std::string get_executable_path();
std::string get_executable_directory();

// Whether `root`, the launcher's directory, is a build tree. Once installed
// it is not: there is then no source to build or test.
bool is_build_tree(const std::string& root);

// Where a program in programs/ writes by default: NAME in a build tree, and
// lanefit-NAME in the current directory once installed.
std::string get_default_output_directory(const std::string& name);

// The bytes of memory that this process can expect to use.
std::size_t get_usable_memory();

enum class Stream {
  inherit,
  discard,
  capture,    // into ProcessResult::output; both streams may share it
  to_stderr,  // keeps a child's log out of our standard output
};

struct ProcessOptions {
  Stream out = Stream::inherit;
  Stream err = Stream::inherit;
  bool read_stdin = false;  // otherwise the child reads an empty input
  std::vector<std::string> environment;  // "NAME=value", overriding our own
};

inline constexpr int spawn_failure_status = 127;

struct ProcessResult {
  // The exit status; 128 plus the signal that ended it; or
  // spawn_failure_status.
  int status = 0;
  std::string output;
};

// Runs command[0], found on PATH, and waits. No shell sees the arguments.
ProcessResult run_process(const std::vector<std::string>& command,
                          const ProcessOptions& options = {});

// Replaces this process, so that signals and the exit status are the
// command's own.
[[noreturn]] void exec_process(const std::vector<std::string>& command);

}  // namespace lanefit::kit
