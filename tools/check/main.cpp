// lanefit check: compiles the learner's exercises, and grades them in order.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <thread>
#include <utility>

#include "kit/program/command_line.hpp"
#include "kit/program/saved_progress.hpp"
#include "tools/check/report.hpp"

namespace lanefit::checker {
namespace {

struct Options {
  std::string name;
  std::string directory;
  bool all = false;
  bool json = false;
  bool watch = false;
  bool hint = false;
  bool no_timing = false;
  bool plain = false;
};

// Checks the answers once. It holds the directory's lock for its lifetime.
class CheckSession {
 public:
  explicit CheckSession(const Options& options) : options_(options) {}

  // Returns whether every checked answer passed.
  bool check_answers() {
    const bool passed = options_.json           ? print_json()
                        : options_.all          ? print_all_summaries()
                        : options_.name.empty() ? check_in_order()
                                                : check_named_exercise();
    // Another directory may hold another person's answers.
    for (const auto& [name, verdict] : grader_.verdicts()) {
      if (options_.directory.empty() && verdict.has_passed()) {
        kit::record_exercise_passed(name);
      }
    }
    if (options_.watch) {
      page_->write_paragraph(
          "Waiting for you to save a file. Ctrl-C ends this.");
    }
    return passed;
  }

 private:
  bool check_named_exercise() {
    const Exercise& exercise = find_exercise(options_.name);
    const bool passed = print_full_report(exercise);
    if (!passed) print_next_step(exercise);
    return passed;
  }

  bool print_json() {
    std::vector<const Verdict*> verdicts;
    for (const Exercise& exercise : get_catalogue()) {
      if (options_.name.empty() ||
          &exercise == &find_exercise(options_.name)) {
        verdicts.push_back(&grader_.grade_answer(exercise));
      }
    }
    fmt::print("{}\n", format_json(verdicts));
    return std::ranges::all_of(verdicts, &Verdict::has_passed);
  }

  bool print_all_summaries() {
    for (const Exercise& exercise : get_catalogue()) {
      const Verdict& verdict = grader_.grade_answer(exercise);
      Report{*page_, builder_, verdict}.print_summary();
      if (!verdict.has_passed()) print_hint(exercise);
    }
    if (print_solved_count()) return true;
    page_->write_paragraph(
        "For the details of one, give its name in place of `--all`.");
    return false;
  }

  bool check_in_order() {
    for (const Exercise& exercise : get_catalogue()) {
      if (!print_full_report(exercise)) {
        print_solved_count();
        print_next_step(exercise);
        return false;
      }
    }
    return print_solved_count();
  }

  bool print_full_report(const Exercise& exercise) {
    const Verdict& verdict = grader_.grade_answer(exercise);
    const Report report{*page_, builder_, verdict};
    const bool is_named = !options_.name.empty();
    if (verdict.has_passed()) {
      report.print_summary();
      // An answer that passed on an earlier run gets only its summary.
      if (verdict.module.recompiled || is_named) {
        report.print_success(!options_.no_timing);
      }
    } else {
      report.print_failure();
    }
    if (is_named || !verdict.has_passed()) print_hint(exercise);
    return verdict.has_passed();
  }

  void print_hint(const Exercise& exercise) {
    if (options_.hint) page_->write_callout("Hint", exercise.hint);
  }

  // Returns whether all exercises are solved.
  bool print_solved_count() {
    const auto solved = std::ranges::count_if(
        get_catalogue(), [&](auto& e) { return grader_.is_solved(e); });
    const auto total = std::ssize(get_catalogue());
    page_->write_paragraph(
        solved == total ? fmt::format("All {} exercises are solved.", total)
                        : fmt::format("{} of {} solved.", solved, total));
    return solved == total;
  }

  void print_next_step(const Exercise& exercise) {
    const std::string path = builder_.get_answer_path(exercise.name);
    page_->write_paragraph(
        fmt::format("Edit {} and {}.", kit::escape_markup(shorten_path(path)),
                    options_.watch ? "save it" : "check again"));
    if (!options_.hint) {
      page_->write_paragraph(
          fmt::format("For a hint: `./learn check {} --hint`",
                      exercise.get_short_name()));
    }
  }

  const Options& options_;
  ExerciseBuilder builder_{options_.directory};
  Grader grader_{builder_};
  std::unique_ptr<kit::page::Renderer> page_ =
      kit::page::make_terminal_renderer(
          kit::page::get_terminal_style(options_.plain));
};

// The contents of each C++ file, by path. Timestamps are not enough to detect
// a change: two saves may share one.
std::map<std::string, std::string> read_sources(
    const std::string& directory) {
  std::map<std::string, std::string> sources;
  for (const auto& file : std::filesystem::directory_iterator(directory)) {
    const std::string extension = file.path().extension();
    if (file.is_regular_file() &&
        (extension == ".cpp" || extension == ".hpp" || extension == ".h")) {
      sources[file.path()] = kit::read_file(file.path()).value_or("");
    }
  }
  return sources;
}

[[noreturn]] void watch_answers(const Options& options) {
  const std::string directory =
      ExerciseBuilder(options.directory).answer_directory();
  while (true) {
    // Read first, so that a save during the check triggers another.
    const auto checked = read_sources(directory);
    CheckSession(options).check_answers();
    std::fflush(stdout);
    // An editor may truncate or remove a file as it saves, so wait until two
    // consecutive polls see the same change.
    for (auto previous = checked, current = checked;
         current == checked || current != previous;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(150));
      previous = std::exchange(current, read_sources(directory));
    }
    fmt::print("\n{:-<40}\n", "");
  }
}

int run_check(const Options& options) {
  if (options.all && !options.name.empty()) {
    throw std::invalid_argument("give either an exercise's name or --all");
  }
  if (options.json && (options.watch || options.hint)) {
    throw std::invalid_argument(
        "--json goes with neither --watch nor --hint");
  }
  if (options.watch) watch_answers(options);
  return CheckSession(options).check_answers() ? 0 : 1;
}

}  // namespace
}  // namespace lanefit::checker

int main(int argc, char** argv) {
  lanefit::checker::Options options;
  lanefit::kit::CommandLine line(
      "lanefit check",
      "Checks your exercises in order, up to the first unsolved one.");
  line.add_string("NAME", options.name, "Only this one: 2, cost or 02_cost");
  line.add_flag("--all", options.all,
                "Check every exercise, with one line for each");
  line.add_flag("--json", options.json, "The same as JSON, for grading");
  line.add_flag("--watch", options.watch,
                "Check again whenever a file is saved");
  line.add_flag("--hint", options.hint, "Give a hint too");
  line.add_string("--folder", options.directory,
                  "Check the files there, not in lessons/exercises");
  line.add_flag("--no-timing", options.no_timing, "Do not time SIMD answers");
  line.add_flag("--plain", options.plain, "ASCII only, without color");
  return line.run(argc, argv,
                  [&] { return lanefit::checker::run_check(options); });
}
