// A trial runs a learner's function on a list of inputs, in a child process.
#pragma once

#include "tools/check/builder.hpp"
#include "tools/check/catalogue/catalogue.hpp"

namespace lanefit::checker {

struct Target {
  std::string name;
  size_t lanes = 1;
};

// The exit status that AddressSanitizer is told to use after a crash.
inline constexpr int crashed_status = 94;

struct Trial {
  Target target;
  Inputs inputs;
  std::vector<Reply> replies;  // fewer than the inputs if the run ended early
  int status = 0;
  std::string output_log;
  std::string error_log;
  std::optional<size_t> failed_index;  // of the first input that fails

  // What was printed, and what the sanitizer reported, during call k.
  std::string get_output(size_t k) const;
  std::string get_errors(size_t k) const;
};
using Trials = std::vector<Trial>;

struct FailedCall {
  Trial trial;
  size_t index = 0;  // of the input

  const Input& get_input() const { return trial.inputs[index]; }
  bool has_returned() const { return index < trial.replies.size(); }
};

// Equal within `tolerance`, relative or absolute. NaN equals NaN here,
// because some mistakes produce it.
bool is_close(Values a, Values b, double tolerance = 1e-10);

// Runs one trial on each of this CPU's targets, best first; for a scalar
// exercise, on the best only. `modules` are the paths of the answer's
// dependencies, then its own. If `exercise.reference` is null, a call fails
// only by not returning or by a sanitizer report.
Trials run_trials(const ExerciseBuilder& builder, const Exercise& exercise,
                  const std::vector<std::string>& modules);

}  // namespace lanefit::checker
