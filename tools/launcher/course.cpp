#include "tools/launcher/course.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "kit/program/keyboard.hpp"
#include "kit/program/process.hpp"
#include "kit/program/saved_progress.hpp"
#include "kit/text/text.hpp"

namespace lanefit::launcher {
namespace {

using namespace kit;

const CatalogueEntry* look_up_lesson(const std::string& name_or_number) {
  for (const CatalogueEntry& entry : catalogue) {
    if (name_or_number == std::to_string(entry.number) ||
        name_or_number == entry.name ||
        name_or_number == entry.name.substr(0, 2) ||
        name_or_number == entry.name.substr(3)) {
      return &entry;
    }
  }
  return nullptr;
}

// The first unfinished lesson from the one opened last, wrapping around.
const CatalogueEntry& find_resume_lesson(const SavedProgress& progress) {
  std::size_t last = 0;
  for (std::size_t i = 0; i < catalogue.size(); ++i) {
    if (progress.was_opened_last(catalogue[i].name)) last = i;
  }
  for (std::size_t i = 0; i < catalogue.size(); ++i) {
    const CatalogueEntry& entry = catalogue[(last + i) % catalogue.size()];
    if (!progress.is_finished(entry.name)) return entry;
  }
  return catalogue.front();
}

const CatalogueEntry& ask_first_lesson() {
  const SavedProgress progress;
  const CatalogueEntry& next = find_resume_lesson(progress);
  const auto finished = std::count_if(
      catalogue.begin(), catalogue.end(),
      [&](const auto& entry) { return progress.is_finished(entry.name); });
  if (finished == 0 && next.number == 1) return next;

  fmt::print(
      "You have finished {} of {} lessons. (./learn reset forgets that.)\n"
      "Go on with lesson {:02}, {}?\n\n",
      finished, catalogue.size(), next.number, next.title);
  const auto reply =
      read_reply("Enter to go on, another lesson's number, or q to quit:",
                 [](const std::string& name_or_number) {
                   return look_up_lesson(name_or_number) != nullptr;
                 });
  return reply ? find_lesson(*reply) : next;
}

std::string describe_answers(const std::vector<bool>& answers) {
  if (answers.empty()) return "";
  return fmt::format("{} of {} answers right",
                     std::count(answers.begin(), answers.end(), true),
                     answers.size());
}

}  // namespace

const CatalogueEntry& find_lesson(const std::string& name_or_number,
                                  std::string_view other_choices) {
  if (const CatalogueEntry* entry = look_up_lesson(name_or_number))
    return *entry;
  throw std::invalid_argument(
      fmt::format("there is no lesson \"{}\"; choose from 1 to {}{}",
                  name_or_number, catalogue.size(), other_choices));
}

Arguments prepare_lesson_command(const CatalogueEntry& entry,
                                 const Arguments& arguments) {
  const std::string name(entry.name);
  build_target(name, Verbosity::quiet);
  return make_command("lessons/" + name, arguments);
}

int run_course(const CatalogueEntry& first, const Arguments& arguments) {
  const ProcessOptions in_course{
      .read_stdin = true,
      .environment = {std::string(in_course_variable) + "=1"}};
  int max_status = 0;
  for (const CatalogueEntry& entry : catalogue) {
    if (entry.number < first.number) {
      continue;
    }
    const int status =
        run_process(prepare_lesson_command(entry, arguments), in_course)
            .status;
    if (status == quit_within_status || status == quit_after_status) {
      fmt::print("\nTo go on from here: ./learn --from {}\n",
                 entry.number + (status == quit_after_status ? 1 : 0));
      break;
    }
    if (status > 1) {
      return status;
    }
    max_status = std::max(max_status, status);
  }
  return max_status;
}

int resume_course(const Arguments& arguments) {
  try {
    return run_course(
        is_interactive() ? ask_first_lesson() : catalogue.front(), arguments);
  } catch (const QuitRequest&) {
    return 0;
  }
}

int list_lessons(const Arguments& arguments) {
  for (const std::string& argument : arguments) {
    if (argument != "--plain") {
      throw std::invalid_argument("list takes only --plain, not " + argument);
    }
  }
  const char* check_mark = arguments.empty() ? "✓" : "*";
  const SavedProgress progress;
  std::string_view part;
  for (const CatalogueEntry& entry : catalogue) {
    if (entry.part != part) {
      fmt::print("{}{}\n", part.empty() ? "" : "\n", entry.part);
      part = entry.part;
    }
    const std::string answers =
        describe_answers(progress.get_answers(entry.name));
    fmt::print("{} {:2}  {:18}{}{}\n",
               progress.is_finished(entry.name) ? check_mark : " ",
               entry.number, entry.name.substr(3),
               pad_right(entry.title, answers.empty() ? 0 : 32), answers);
  }
  const char* heading = "\nExercises passed\n";
  for (const std::string& name : progress.get_passed_exercises()) {
    fmt::print("{}{} {}\n", std::exchange(heading, ""), check_mark, name);
  }
  return 0;
}

int reset_progress(const Arguments& arguments) {
  if (!arguments.empty()) {
    throw std::invalid_argument("reset takes nothing, not " + arguments[0]);
  }
  delete_progress();
  fmt::print(
      "Your progress is forgotten. Your exercise files are as they were.\n");
  return 0;
}

}  // namespace lanefit::launcher
