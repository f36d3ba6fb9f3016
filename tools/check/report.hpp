// Presents verdicts: on a page for the learner, or as JSON for a script.
#pragma once

#include "kit/page/renderer.hpp"
#include "tools/check/explain.hpp"

namespace lanefit::checker {

struct Report {
  kit::page::Renderer& page;
  const ExerciseBuilder& builder;
  const Verdict& verdict;
  const Exercise& exercise = verdict.exercise;

  void print_summary() const;  // one line: passed, or failed and why
  void print_failure() const;
  void print_success(bool with_timings) const;
};

// No string in it comes from the learner's code.
std::string format_json(const std::vector<const Verdict*>& verdicts);

}  // namespace lanefit::checker
