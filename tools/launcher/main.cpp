// The `lanefit` command, which ./learn executes. In a build tree it
// compiles each program just before running it, so nobody waits for a lesson
// that they have not reached.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "kit/program/command_line.hpp"
#include "kit/program/files.hpp"
#include "kit/program/process.hpp"
#include "kit/text/text.hpp"
#include "tools/launcher/course.hpp"
#include "tools/launcher/programs.hpp"

namespace lanefit::launcher {
namespace {

using namespace kit;

constexpr const char* commands = R"(Commands:
  (none)              The course, in order, from where you stopped
  N or NAME           One lesson; add --help to see its own options
  list                The contents, with a tick at what you have done
  reset               Forget your progress, to start again
  fit FILE ...        Fit a model to your own table
  check [NAME]        Check your answers to the exercises
  bench [JOB...]      Run the benchmarks; --quick shortens them
  run NAME            Build and run the plain benchmark bench/NAME.cpp
  asm KERNEL          Show a kernel's inner loops as machine code
  book                Write the course as a web site
  test                Build and run all the tests)";

int run_tests(const Arguments& arguments) {
  if (!is_build_tree(get_executable_directory())) {
    throw std::invalid_argument(
        "the tests are not installed; run ./learn test in the source "
        "directory");
  }
  std::string pattern;
  CommandLine options("lanefit test", "Builds and runs the tests.");
  options.add_string("PATTERN", pattern,
                     "Run only tests whose names match this");
  std::vector<const char*> argv{"test"};
  for (const std::string& argument : arguments) {
    argv.push_back(argument.c_str());
  }
  return options.run(static_cast<int>(argv.size()), argv.data(), [&] {
    build_target("all", Verbosity::verbose);
    const ProcessResult ctest =
        run_process({"ctest", "--test-dir", get_executable_directory(),
                     "--output-on-failure", "--no-tests=error", "-R",
                     pattern.empty() ? "." : pattern});
    return ctest.status == 0 ? 0 : 1;
  });
}

// bench/CMakeLists.txt lists its programs in that file.
std::vector<std::string> list_plain_benchmarks() {
  return split_lines(
      read_file(get_executable_directory() + "/bench/programs.txt")
          .value_or(""));
}

[[noreturn]] void run_plain_benchmark(const Arguments& arguments) {
  const std::string name = arguments.empty() ? "" : arguments.front();
  const auto is_listed = [&] {
    return std::ranges::count(list_plain_benchmarks(), name) > 0;
  };
  // The source file may be newer than the list.
  if (!is_listed()) build_target("rebuild_cache", Verbosity::quiet);
  if (!is_listed()) {
    throw std::invalid_argument(
        fmt::format("run takes the name of a file in bench/ ({}), and then "
                    "Google Benchmark's flags",
                    fmt::join(list_plain_benchmarks(), ", ")));
  }
  build_target("bench_" + name, Verbosity::quiet);
  exec_process(make_command("bench/" + name,
                            {arguments.begin() + 1, arguments.end()}));
}

int run_command(const std::string& command, const Arguments& arguments) {
  if (command == "list") {
    return list_lessons(arguments);
  }
  if (command == "reset") {
    return reset_progress(arguments);
  }
  if (command == "test") {
    return run_tests(arguments);
  }
  if (command == "run") {
    run_plain_benchmark(arguments);
  }
  if (command == "asm" || command == "fit" || command == "bench" ||
      command == "check" || command == "book") {
    const std::string program = "lanefit-" + command;
    build_target(program,
                 command == "book" ? Verbosity::verbose : Verbosity::quiet);
    exec_process(make_command("programs/" + program, arguments));
  }
  exec_process(prepare_lesson_command(
      find_lesson(command,
                  ", list, fit, check, bench, run, asm, book, test, reset"),
      arguments));
}

int run_launcher(int argc, char** argv) {
  CommandLine options("lanefit",
                      "A course on multiple linear regression that runs.");
  std::string from = "1";
  std::string simd;
  std::string threads;
  bool plain = false;
  bool no_pause = false;
  Arguments rest;
  options.add_string("--from", from, "Take the course from this lesson on");
  options.add_string("--simd", simd, "SIMD instructions to use");
  options.add_string("--threads", threads, "Threads to use");
  options.add_flag("--plain", plain, "Print ASCII only, without color");
  options.add_flag("--no-pause", no_pause, "Never wait for the keyboard");
  options.collect_remaining(rest);
  options.set_footer(commands);

  return options.run(argc, argv, [&] {
    // The program that receives these validates their values.
    Arguments forwarded;
    if (options.is_given("--simd")) forwarded = {"--simd", simd};
    if (options.is_given("--threads")) {
      forwarded.insert(forwarded.end(), {"--threads", threads});
    }
    if (plain) forwarded.emplace_back("--plain");
    if (no_pause) forwarded.emplace_back("--no-pause");
    if (rest.empty()) {
      return options.is_given("--from") || no_pause
                 ? run_course(find_lesson(from), forwarded)
                 : resume_course(forwarded);
    }
    if (options.is_given("--from")) {
      throw std::invalid_argument(
          "--from runs the rest of the course, so \"" + rest.front() +
          "\" cannot follow it");
    }
    forwarded.insert(forwarded.end(), rest.begin() + 1, rest.end());
    return run_command(rest.front(), forwarded);
  });
}

}  // namespace
}  // namespace lanefit::launcher

int main(int argc, char** argv) {
  return lanefit::launcher::run_launcher(argc, argv);
}
