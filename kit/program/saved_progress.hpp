// The reader's progress, stored in $XDG_STATE_HOME/lanefit/progress, or
// else under ~/.local/state.
//
// A lesson or an exercise may be named with its number or without: "02_cost"
// and "cost" are the same, so renumbering the course loses nothing.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit {

// These do nothing unless standard output is a terminal, so tests, scripts
// and the book record nothing. They ignore I/O errors, so that a lesson runs
// even where nothing can be saved.
void record_lesson_opened(std::string_view lesson);
void record_lesson_finished(std::string_view lesson);
void record_answer(std::string_view lesson, int question, bool correct);
void record_exercise_passed(std::string_view exercise);

// Throws std::system_error if there is a file and it cannot be removed.
void delete_progress();

class SavedProgress {
 public:
  SavedProgress();  // empty if the file is missing or corrupt

  bool was_opened_last(std::string_view lesson) const;
  bool is_finished(std::string_view lesson) const;
  std::vector<bool> get_answers(
      std::string_view lesson) const;  // true if correct
  std::vector<std::string> get_passed_exercises() const;

 private:
  std::map<std::string, std::string> entries_;
};

}  // namespace lanefit::kit
