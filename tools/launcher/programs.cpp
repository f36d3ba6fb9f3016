#include "tools/launcher/programs.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "kit/program/files.hpp"
#include "kit/program/process.hpp"
#include "kit/program/progress.hpp"
#include "kit/text/text.hpp"

namespace lanefit::launcher {
namespace {

using namespace kit;

// One job for each core, unless memory runs out first: compiling Eigen or
// Catch2 can take a gigabyte.
std::string choose_job_count() {
  if (const char* chosen = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
      chosen != nullptr && *chosen != '\0') {
    return chosen;
  }
  const std::size_t jobs = std::min<std::size_t>(
      std::thread::hardware_concurrency(), get_usable_memory() >> 30U);
  return std::to_string(std::max<std::size_t>(jobs, 1));
}

// Why CMake excluded `target`, one reason on each line; "all" matches every
// target. cmake/Dependencies.cmake writes the file.
std::string read_exclusion_reasons(const std::string& target) {
  std::string reasons;
  for (const std::string& line :
       split_lines(read_file(get_executable_directory() + "/left-out.txt")
                       .value_or(""))) {
    const std::size_t space = line.find(' ');
    const std::string reason = line.substr(space + 1) + '\n';
    if ((target == "all" || target == line.substr(0, space)) &&
        reasons.find(reason) == std::string::npos) {
      reasons += reason;
    }
  }
  return reasons;
}

void run_cmake(Arguments arguments, Verbosity verbosity,
               const std::string& target) {
  arguments.insert(arguments.begin(), "cmake");
  ProcessResult result;
  if (verbosity == Verbosity::verbose) {
    result = run_process(arguments, {.out = Stream::to_stderr});
  } else {
    const Progress waiting("compiling " + target);
    result = run_process(arguments,
                         {.out = Stream::capture, .err = Stream::capture});
  }
  if (result.status == spawn_failure_status) {
    throw std::runtime_error("cannot run cmake; ./learn installs it");
  }
  if (result.status != 0) {
    std::fputs(result.output.c_str(), stderr);
    throw std::runtime_error("building " + target +
                             " failed; the reason is above");
  }
}

// cmake/Prepare.cmake takes the same lock.
FileLock lock_build_directory() {
  const Progress waiting("waiting for another ./learn to finish building");
  return FileLock(get_executable_directory() + "/build.lock");
}

}  // namespace

void build_target(const std::string& target, Verbosity verbosity) {
  if (!is_build_tree(get_executable_directory())) return;
  const FileLock lock = lock_build_directory();
  if (!read_exclusion_reasons(target).empty()) {
    // What was missing may have been installed since.
    run_cmake({get_executable_directory()}, Verbosity::quiet, target);
    const std::string reasons = read_exclusion_reasons(target);
    std::fputs(reasons.c_str(), stderr);
    if (!reasons.empty() && target != "all") {
      throw std::runtime_error("install what is named above, and try again");
    }
  }
  run_cmake({"--build", get_executable_directory(), "--parallel",
             choose_job_count(), "--target", target},
            verbosity, target);
}

Arguments make_command(const std::string& path, const Arguments& arguments) {
  Arguments command{get_executable_directory() + "/" + path};
  if (access(command[0].c_str(), X_OK) != 0) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot run " + command[0]);
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace lanefit::launcher
