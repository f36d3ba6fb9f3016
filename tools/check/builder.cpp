#include "tools/check/builder.hpp"

#include <filesystem>
#include <sstream>
#include <stdexcept>

#include "kit/program/process.hpp"
#include "kit/program/progress.hpp"
#include "kit/text/text.hpp"

namespace lanefit::checker {
namespace {

namespace fs = std::filesystem;

std::string hash_text(const std::string& text) {
  return std::to_string(std::hash<std::string>()(text));
}

// The files in a compiler's dependency list, which reads "module: a b \".
std::vector<std::string> parse_dependency_rule(const std::string& rule) {
  std::vector<std::string> files;
  std::istringstream words(rule.substr(rule.find(':') + 1));
  bool is_continued = false;
  for (std::string word; words >> word;) {
    if (is_continued) {
      files.back().back() = ' ';  // "\ " is a space within a name
      files.back() += word;
    } else if (word != "\\") {
      files.push_back(word);
    }
    is_continued = word != "\\" && word.ends_with('\\');
  }
  return files;
}

// Changes whenever compiling again could give another module. It hashes the
// files' contents, since two saves may share a timestamp.
std::string compute_fingerprint(const std::vector<std::string>& command,
                                const std::string& source_text,
                                const std::string& rule_path) {
  std::string contents = source_text;
  for (const std::string& word : command) {
    contents += word;
  }
  for (const auto& file :
       parse_dependency_rule(kit::read_file(rule_path).value_or(""))) {
    contents += kit::read_file(file).value_or("");
  }
  return hash_text(contents);
}

}  // namespace

ExerciseBuilder::ExerciseBuilder(const std::string& directory)
    : harness_directory_(
          fs::path(kit::get_executable_directory()).parent_path() /
          "exercises") {
  // setup.txt holds the exercises' directory, then the compile command.
  compile_command_ = kit::split_lines(
      kit::read_file(harness_directory_ + "/setup.txt").value_or(""));
  if (compile_command_.empty() ||
      !fs::is_directory(compile_command_.front())) {
    throw std::runtime_error(
        "exercises are done in a checkout: run ./learn check there");
  }
  course_directory_ = compile_command_.front();
  compile_command_.erase(compile_command_.begin());

  if (!directory.empty() && !fs::is_directory(directory)) {
    throw std::invalid_argument("there is no directory \"" + directory +
                                "\"");
  }
  answer_directory_ =
      fs::canonical(directory.empty() ? course_directory_ : directory);
  work_directory_ =
      harness_directory_ + "/work/" + hash_text(answer_directory_);
  fs::create_directories(work_directory_);
  const kit::Progress progress("waiting for another check to end");
  lock_.emplace(work_directory_ + "/lock");
}

std::string ExerciseBuilder::get_answer_path(
    const std::string& exercise) const {
  return answer_directory_ + "/" + exercise + ".cpp";
}

std::string ExerciseBuilder::get_solution_path(
    const std::string& exercise) const {
  return course_directory_ + "/solutions/" + exercise + ".cpp";
}

std::string ExerciseBuilder::get_work_directory(
    const std::string& exercise) const {
  return work_directory_ + "/" + exercise;
}

std::string ExerciseBuilder::get_harness_path(const std::string& name) const {
  return harness_directory_ + "/" + name;
}

Module ExerciseBuilder::compile_answer(
    const std::string& exercise, BuildMode mode,
    const std::vector<std::string>& extra_flags) const {
  fs::create_directories(get_work_directory(exercise));
  const bool is_optimized = mode == BuildMode::optimized;
  const std::string stem =
      get_work_directory(exercise) + (is_optimized ? "/fast" : "/checked");
  Module module{.path = stem + ".so", .messages_path = stem + ".log"};

  std::vector<std::string> command = compile_command_;
  command.insert(command.end(), extra_flags.begin(), extra_flags.end());
  if (is_optimized) {
    command.emplace_back("-O3");
  } else {
    // At -O0, undefined behavior is not optimized away. The run continues
    // after an invalid read, to obtain the result.
    command.insert(command.end(), {"-O0", "-g1", "-fsanitize=address",
                                   "-fsanitize-recover=address"});
  }
  command.insert(
      command.end(),
      {"-iquote", answer_directory_, "-MMD", "-MT", "module", "-MF",
       stem + ".d", get_answer_path(exercise), "-o", module.path});

  // Read first, so that a save during the compile is not taken as compiled.
  const std::string source =
      kit::read_file(get_answer_path(exercise)).value_or("");
  if (!fs::exists(module.path) ||
      kit::read_file(stem + ".stamp") !=
          compute_fingerprint(command, source, stem + ".d")) {
    fs::remove(stem + ".stamp");
    const kit::Progress progress("compiling " + exercise +
                                 (is_optimized ? " for speed" : ""));
    const kit::ProcessResult result =
        kit::run_process(command, {.out = kit::Stream::capture,
                                   .err = kit::Stream::capture,
                                   .environment = {"LC_ALL=C"}});
    if (result.status == kit::spawn_failure_status) {
      throw std::runtime_error("cannot run the compiler, " + command[0]);
    }
    kit::write_file(module.messages_path, result.output);
    module.recompiled = true;
    if (result.status == 0) {
      kit::write_file(stem + ".stamp",
                      compute_fingerprint(command, source, stem + ".d"));
    } else {
      fs::remove(module.path);
    }
  }
  module.compiled = fs::exists(module.path);
  module.messages = kit::read_file(module.messages_path).value_or("");
  return module;
}

std::string shorten_path(const std::string& path) {
  const std::string relative = fs::proximate(path);
  return relative.starts_with("..") ? path : relative;
}

}  // namespace lanefit::checker
