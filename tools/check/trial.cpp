#include "tools/check/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <stdexcept>

#include "kit/program/process.hpp"
#include "lanefit/machine.hpp"

namespace lanefit::checker {
namespace {

// Overrides the user's own variables, so that verdicts do not vary.
std::vector<std::string> make_sanitizer_environment() {
  return {fmt::format("ASAN_OPTIONS=halt_on_error=0:exitcode={0}:"
                      "abort_on_error=0:handle_abort=1:handle_sigill=1:"
                      "detect_leaks=0:detect_container_overflow=0:"
                      "detect_odr_violation=0:"
                      "redzone=256:malloc_context_size=0:"
                      "hard_rss_limit_mb={1}:max_allocation_size_mb={1}",
                      crashed_status, max_memory_megabytes),
          "UBSAN_OPTIONS=", "LSAN_OPTIONS=", "DEBUGINFOD_URLS="};
}

std::string slice_log(const std::string& log,
                      const std::vector<Reply>& replies,
                      size_t Reply::*offset, size_t k) {
  const size_t start = k == 0 ? 0 : replies[k - 1].*offset;
  const size_t end = k < replies.size() ? replies[k].*offset : log.size();
  return log.substr(std::min(start, log.size()), end - start);
}

// Runs `trial.inputs` on `trial.target`, and stores the replies and logs.
void run_harness(const ExerciseBuilder& builder, const Exercise& exercise,
                 const std::vector<std::string>& modules, Trial& trial) {
  const std::string prefix = builder.get_work_directory(exercise.name) + "/";
  for (const char* stale : {replies_file, output_log_file, error_log_file}) {
    std::remove((prefix + stale).c_str());
  }
  std::ofstream inputs(prefix + inputs_file, std::ios::binary);
  if (!transfer_value(inputs, trial.inputs) || !inputs.flush()) {
    throw std::runtime_error("cannot write " + prefix + inputs_file);
  }

  const std::string harness = builder.get_harness_path("run-answer");
  std::vector command{harness, prefix, exercise.function, trial.target.name};
  command.insert(command.end(), modules.begin(), modules.end());
  const kit::ProcessResult result = kit::run_process(
      command, {.out = kit::Stream::discard,
                .err = kit::Stream::capture,
                .environment = make_sanitizer_environment()});
  // The harness opens its logs before it loads any of the learner's code.
  const auto error_log = kit::read_file(prefix + error_log_file);
  if (!error_log) {
    throw std::runtime_error(fmt::format("{} did not start (status {}) {}",
                                         harness, result.status,
                                         result.output));
  }
  trial.status = result.status;
  trial.error_log = *error_log;
  trial.output_log = kit::read_file(prefix + output_log_file).value_or("");
  std::ifstream replies(prefix + replies_file, std::ios::binary);
  for (Reply reply; trial.replies.size() < trial.inputs.size() &&
                    transfer_value(replies, reply);) {
    trial.replies.push_back(reply);
  }
}

std::optional<size_t> find_failed_index(const Trial& trial,
                                        const Formula& reference) {
  for (size_t k = 0; k < trial.inputs.size(); ++k) {
    if (k == trial.replies.size() || !trial.get_errors(k).empty() ||
        (reference &&
         !is_close(trial.replies[k].values, reference(trial.inputs[k])))) {
      return k;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Trial::get_output(size_t k) const {
  const std::string text =
      slice_log(output_log, replies, &Reply::output_offset, k);
  // The sanitizer prints this line to stderr, wherever its report is sent.
  return text.substr(0, text.find("AddressSanitizer:DEADLYSIGNAL"));
}

std::string Trial::get_errors(size_t k) const {
  return slice_log(error_log, replies, &Reply::error_offset, k);
}

bool is_close(Values a, Values b, double tolerance) {
  return std::ranges::equal(a, b, [=](double p, double q) {
    const double scale = 1.0 + std::min(std::abs(p), std::abs(q));
    return p == q || std::abs(p - q) <= tolerance * scale ||
           (std::isnan(p) && std::isnan(q));
  });
}

Trials run_trials(const ExerciseBuilder& builder, const Exercise& exercise,
                  const std::vector<std::string>& modules) {
  Trials trials;
  for (const std::string& name : simd_targets()) {
    set_simd_target(name);
    Trial& trial = trials.emplace_back(
        Trial{{name, simd_lanes()}, exercise.make_inputs(simd_lanes())});
    for (Input& input : trial.inputs) {
      input.lanes = trial.target.lanes;
    }
    run_harness(builder, exercise, modules, trial);
    trial.failed_index = find_failed_index(trial, exercise.reference);
    // Only a crash is worth repeating on other targets; a timeout is not.
    const bool was_aborted = trial.replies.size() < trial.inputs.size() &&
                             trial.status != crashed_status;
    if (was_aborted || !exercise.uses_simd()) break;
  }
  return trials;
}

}  // namespace lanefit::checker
