// The file names its format, then holds one key and value on each line.
// Unknown keys are preserved.
//
//   lanefit-progress 1
//   exercise/prediction passed
//   last-opened vectorization
//   lesson/notation finished
//   question/notation/2 wrong

#include "kit/program/saved_progress.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "kit/program/files.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

using Entries = std::map<std::string, std::string>;

constexpr std::string_view format_line = "lanefit-progress 1";

// Empty for a user with no home. XDG says to ignore a relative path.
std::string get_progress_path() {
  for (const auto& [variable, subdirectory] :
       {std::pair{"XDG_STATE_HOME", ""},
        std::pair{"HOME", "/.local/state"}}) {
    const char* path = std::getenv(variable);
    if (path != nullptr && *path == '/') {
      return std::string(path) + subdirectory + "/lanefit/progress";
    }
  }
  return "";
}

std::string strip_number(std::string_view name) {
  const std::size_t start = name.find_first_not_of("0123456789_");
  return std::string(start == name.npos ? name : name.substr(start));
}

Entries parse_entries(const std::string& text) {
  const std::vector<std::string> lines = split_lines(text);
  if (lines.empty() || lines[0] != format_line) return {};
  Entries entries;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::size_t space = lines[i].find(' ');
    if (space != std::string::npos && make_printable(lines[i]) == lines[i]) {
      entries[lines[i].substr(0, space)] = lines[i].substr(space + 1);
    }
  }
  return entries;
}

void record_entry(const std::string& key, const std::string& value) {
  const std::string file = get_progress_path();
  if (isatty(STDOUT_FILENO) == 0 || file.empty()) return;
  try {
    std::filesystem::create_directories(
        std::filesystem::path(file).parent_path());
    // A lesson and the checker may be running concurrently.
    const FileLock lock(file + ".lock");
    const std::string before = read_file(file).value_or("");
    Entries entries = parse_entries(before);
    // An unreadable file may be from a later version, so it is backed up.
    if (entries.empty() && !before.empty()) write_file(file + ".old", before);
    entries[key] = value;

    std::string text = std::string(format_line) + '\n';
    for (const auto& [name, entry_value] : entries) {
      text.append(name).append(" ").append(entry_value).append("\n");
    }
    write_file(file + ".new", text);
    std::filesystem::rename(file + ".new", file);  // an atomic replacement
  } catch (const std::runtime_error&) {
    return;  // a full disk or a read-only home
  }
}

bool has_entry(const Entries& entries, const std::string& key,
               const std::string& value) {
  return entries.contains(key) && entries.at(key) == value;
}

}  // namespace

void record_lesson_opened(std::string_view lesson) {
  record_entry("last-opened", strip_number(lesson));
}

void record_lesson_finished(std::string_view lesson) {
  record_entry("lesson/" + strip_number(lesson), "finished");
}

void record_answer(std::string_view lesson, int question, bool correct) {
  record_entry(
      "question/" + strip_number(lesson) + "/" + std::to_string(question),
      correct ? "right" : "wrong");
}

void record_exercise_passed(std::string_view exercise) {
  record_entry("exercise/" + strip_number(exercise), "passed");
}

void delete_progress() {
  std::filesystem::remove(get_progress_path());
}

SavedProgress::SavedProgress()
    : entries_(parse_entries(read_file(get_progress_path()).value_or(""))) {}

bool SavedProgress::was_opened_last(std::string_view lesson) const {
  return has_entry(entries_, "last-opened", strip_number(lesson));
}

bool SavedProgress::is_finished(std::string_view lesson) const {
  return has_entry(entries_, "lesson/" + strip_number(lesson), "finished");
}

std::vector<bool> SavedProgress::get_answers(std::string_view lesson) const {
  const std::string prefix = "question/" + strip_number(lesson) + "/";
  std::vector<bool> found;
  for (const auto& [key, value] : entries_) {
    if (key.starts_with(prefix)) found.push_back(value == "right");
  }
  return found;
}

std::vector<std::string> SavedProgress::get_passed_exercises() const {
  const std::string prefix = "exercise/";
  std::vector<std::string> names;
  for (const auto& [key, value] : entries_) {
    if (key.starts_with(prefix) && value == "passed") {
      names.push_back(key.substr(prefix.size()));
    }
  }
  return names;
}

}  // namespace lanefit::kit
