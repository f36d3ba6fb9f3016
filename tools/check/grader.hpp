// Compiles and runs an answer, with the earlier answers that it calls, and
// gives a verdict. That depends on what the answer does, never on its text.
#pragma once

#include <map>

#include "tools/check/trial.hpp"

namespace lanefit::checker {

struct Verdict {
  const Exercise& exercise;
  std::optional<std::string> source;  // empty if the file cannot be read
  Module module;
  // The exercises whose answers it calls, each after its own dependencies.
  std::vector<std::string> dependencies;
  const Exercise* unsolved_dependency = nullptr;
  std::vector<Trial> trials;          // one for each target, best first
  std::optional<FailedCall> failure;  // on the smallest input that fails
  std::optional<Mistake> mistake;

  bool has_passed() const { return module.compiled && !failure && !mistake; }
};

class Grader {
 public:
  explicit Grader(const ExerciseBuilder& builder) : builder_(builder) {}

  // Grades each answer once, and caches the verdict.
  const Verdict& grade_answer(const Exercise& exercise);

  // Whether the answer passes. An unedited starter is not compiled.
  bool is_solved(const Exercise& exercise);

  const std::map<std::string, Verdict>& verdicts() const { return verdicts_; }

 private:
  void run_answer(Verdict& verdict) const;
  bool add_missing_dependency(Verdict& verdict);

  const ExerciseBuilder& builder_;
  std::map<std::string, Verdict> verdicts_;  // by exercise name
};

}  // namespace lanefit::checker
