#include "kit/program/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <system_error>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char** environ;

namespace lanefit::kit {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_system_error(const char* action) {
  throw std::system_error(errno, std::generic_category(), action);
}

std::vector<char*> to_c_strings(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> merge_environment(
    const std::vector<std::string>& overrides) {
  std::vector<std::string> merged = overrides;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view setting = *entry;
    const auto name = setting.substr(0, setting.find('=') + 1);
    if (std::none_of(overrides.begin(), overrides.end(),
                     [&](const auto& entry_override) {
                       return entry_override.starts_with(name);
                     })) {
      merged.emplace_back(setting);
    }
  }
  return merged;
}

void redirect_stream(posix_spawn_file_actions_t& actions, int descriptor,
                     Stream stream, int pipe_end) {
  if (stream == Stream::discard) {
    posix_spawn_file_actions_addopen(&actions, descriptor, "/dev/null",
                                     O_WRONLY, 0);
  } else if (stream != Stream::inherit) {
    posix_spawn_file_actions_adddup2(
        &actions, stream == Stream::capture ? pipe_end : STDERR_FILENO,
        descriptor);
  }
}

std::string read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer{};
  for (;;) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
      text.append(buffer.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return text;
    }
  }
}

std::atomic<pid_t> foreground_child = 0;

void forward_signal(int signal) {
  kill(foreground_child, signal);
}

int wait_for_child(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) {
      throw_system_error("cannot wait for a child process");
    }
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// A child that outlived this process would keep the terminal in its own
// modes.
int wait_for_foreground(pid_t child) {
  foreground_child = child;
  const auto previous = std::signal(SIGTERM, forward_signal);
  const int status = wait_for_child(child);
  std::signal(SIGTERM, previous);
  return status;
}

}  // namespace

std::string get_executable_path() {
  std::array<char, PATH_MAX> link{"/proc/self/exe"};
#ifdef __APPLE__
  std::uint32_t size = link.size();
  _NSGetExecutablePath(link.data(), &size);
#endif
  return fs::canonical(link.data());
}

std::string get_executable_directory() {
  return fs::path(get_executable_path()).parent_path();
}

bool is_build_tree(const std::string& root) {
  return fs::exists(root + "/CMakeCache.txt");
}

std::string get_default_output_directory(const std::string& name) {
  const std::string root = fs::path(get_executable_directory()).parent_path();
  return is_build_tree(root) ? root + "/" + name : "lanefit-" + name;
}

std::size_t get_usable_memory() {
  std::size_t bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
                      static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
    bytes = std::min<std::size_t>(bytes, limit.rlim_cur);
  }
  // A container may allow far less than the machine has.
  if (std::size_t limit = 0;
      std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
    bytes = std::min(bytes, limit);
  }
  return bytes / 4 * 3;  // the system and other programs need some too
}

ProcessResult run_process(const std::vector<std::string>& command,
                          const ProcessOptions& options) {
  const std::vector<std::string> environment =
      merge_environment(options.environment);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw_system_error("cannot create a pipe");
  }
  for (const int end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!options.read_stdin) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                     O_RDONLY, 0);
  }
  redirect_stream(actions, STDOUT_FILENO, options.out, ends[1]);
  redirect_stream(actions, STDERR_FILENO, options.err, ends[1]);

  std::fflush(nullptr);  // our output so far comes before the child's
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.at(0).c_str(), &actions,
                                 nullptr, to_c_strings(command).data(),
                                 to_c_strings(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  ProcessResult result{.output = read_to_end(ends[0])};
  close(ends[0]);
  result.status = error != 0           ? spawn_failure_status
                  : options.read_stdin ? wait_for_foreground(child)
                                       : wait_for_child(child);
  return result;
}

void exec_process(const std::vector<std::string>& command) {
  const std::string action = "cannot run " + command.at(0);
  execv(command[0].c_str(), to_c_strings(command).data());
  throw_system_error(action.c_str());
}

}  // namespace lanefit::kit
