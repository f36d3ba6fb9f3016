#include "tools/check/grader.hpp"

#include <algorithm>
#include <utility>

#include "tools/check/diagnose.hpp"
#include "tools/check/method.hpp"

namespace lanefit::checker {
namespace {

// Orders failures by input size, but a one-lane target's last: it says least
// about SIMD code.
std::pair<bool, size_t> rank_failure(const FailedCall& call) {
  size_t value_count = 0;
  for (const Argument& argument : call.get_input().arguments) {
    value_count += argument.values.size();
  }
  return {call.trial.target.lanes == 1, value_count};
}

std::optional<FailedCall> find_smallest_failure(const Trials& trials) {
  std::vector<FailedCall> failures;
  for (const Trial& trial : trials) {
    if (trial.failed_index) failures.push_back({trial, *trial.failed_index});
  }
  if (failures.empty()) return std::nullopt;
  return *std::ranges::min_element(failures, {}, rank_failure);
}

}  // namespace

const Verdict& Grader::grade_answer(const Exercise& exercise) {
  const auto [entry, is_new] =
      verdicts_.emplace(exercise.name, Verdict{exercise});
  Verdict& verdict = entry->second;
  if (!is_new) return verdict;
  verdict.source = kit::read_file(builder_.get_answer_path(exercise.name));
  if (!verdict.source) return verdict;
  verdict.module = builder_.compile_answer(exercise.name, BuildMode::checked);
  if (!verdict.module.compiled) return verdict;
  // The loader reports one undefined symbol at a time.
  do {
    run_answer(verdict);
  } while (add_missing_dependency(verdict));
  return verdict;
}

void Grader::run_answer(Verdict& verdict) const {
  const Exercise& exercise = verdict.exercise;
  std::vector<std::string> modules;
  modules.reserve(verdict.dependencies.size() + 1);
  for (const std::string& name : verdict.dependencies) {
    modules.push_back(verdicts_.at(name).module.path);
  }
  modules.push_back(verdict.module.path);

  verdict.trials = run_trials(builder_, exercise, modules);
  verdict.failure = find_smallest_failure(verdict.trials);
  verdict.mistake = std::nullopt;
  if (verdict.failure) {
    verdict.mistake =
        diagnose_failure(exercise, verdict.trials, verdict.module.messages);
  } else if (exercise.uses_simd()) {
    // A probe's result depends on the summation order, so any value is valid.
    Exercise probes = exercise;
    probes.make_inputs = [&](size_t lanes) {
      return make_method_probes(exercise, lanes);
    };
    probes.reference = nullptr;
    verdict.trials = run_trials(builder_, probes, modules);
    verdict.failure = find_smallest_failure(verdict.trials);
    if (!verdict.failure) {
      verdict.mistake = diagnose_method(exercise, verdict.trials);
    }
  }
}

// If the module failed to load, links the nearest earlier answer that defines
// the missing symbol. Later answers are excluded, which prevents cycles.
bool Grader::add_missing_dependency(Verdict& verdict) {
  const Trial& trial = verdict.trials.front();
  if (trial.status != not_loaded_status) return false;
  const Exercise* provider = nullptr;
  for (const Exercise& earlier : get_catalogue()) {
    if (earlier.name == verdict.exercise.name) break;
    if (earlier.function == trial.error_log) provider = &earlier;
  }
  std::vector<std::string>& names = verdict.dependencies;
  if (provider == nullptr || std::ranges::count(names, provider->name) > 0) {
    return false;
  }
  const Verdict& provided = grade_answer(*provider);
  if (!provided.has_passed()) {
    verdict.unsolved_dependency = provider;
    return false;
  }
  for (const std::string& name : provided.dependencies) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  names.push_back(provider->name);
  return true;
}

bool Grader::is_solved(const Exercise& exercise) {
  const std::string source =
      kit::read_file(builder_.get_answer_path(exercise.name)).value_or("");
  const bool is_starter =
      source.find("starts here.\n  todo();") != std::string::npos;
  return (!is_starter || verdicts_.contains(exercise.name)) &&
         grade_answer(exercise).has_passed();
}

}  // namespace lanefit::checker
