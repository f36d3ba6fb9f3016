// Summarizes the compiler's and the sanitizer's reports.
#pragma once

#include "tools/check/grader.hpp"

namespace lanefit::checker {

struct Explanation {
  std::string summary;  // a few words
  std::string detail;   // markup
  size_t line = 0;      // in the learner's file; 0 if unknown
};

// Why an answer did not pass. A plausible wrong result has no detail.
Explanation explain_verdict(const Verdict& verdict);

// The first few warnings about the learner's own lines.
std::vector<Explanation> explain_warnings(const Verdict& verdict);

// Line `number` of the answer, counted from 1; empty if there is none.
std::string get_source_line(const Verdict& verdict, size_t number);

// False if the run failed before it used any input.
bool depends_on_input(const FailedCall& call);

}  // namespace lanefit::checker
