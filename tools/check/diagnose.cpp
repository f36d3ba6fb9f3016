#include "tools/check/diagnose.hpp"

#include <algorithm>

#include "tools/check/catalogue/common_mistakes.hpp"

namespace lanefit::checker {
namespace {

// The results of the calls that returned.
struct Results {
  const Trials& trials;
  bool include_edge_cases;

  // Whether `is_equal(actual, expected)` holds for every result.
  template <typename Predicate>
  bool matches_formula(const Formula& formula, Predicate is_equal) const {
    for (const Trial& trial : trials) {
      for (size_t k = 0; k < trial.replies.size(); ++k) {
        const Input& input = trial.inputs[k];
        if ((include_edge_cases || !input.is_edge_case) &&
            !is_equal(trial.replies[k].values, formula(input))) {
          return false;
        }
      }
    }
    return true;
  }

  bool matches_formula(const Formula& formula) const {
    return matches_formula(formula,
                           [](Values a, Values b) { return is_close(a, b); });
  }
};

// Mistakes that are possible in any exercise, and have no single formula.
std::optional<Mistake> find_generic_mistake(const Exercise& exercise,
                                            const Results& results) {
  const auto has_float_precision = [](Values actual, Values expected) {
    return is_close(actual, expected, 1e-4);
  };
  if (results.matches_formula(exercise.reference, has_float_precision)) {
    return Mistake{
        "a float sum",
        "Only the first few digits are right. A float keeps about 7 digits "
        "and a double 16: use double for every variable, and start sums from "
        "0.0, not 0.0f. If you have no float, look for a small constant that "
        "the formula does not have."};
  }
  const size_t scalar_count = exercise.scalar_name.empty() ? 0 : 1;
  const auto is_twice_as_long = [=](Values actual, Values expected) {
    const size_t n = expected.size() - scalar_count;
    return actual.size() == 2 * n + scalar_count &&
           is_close(actual.subspan(n, n), expected.first(n));
  };
  if (!exercise.list_name.empty() &&
      results.matches_formula(exercise.reference, is_twice_as_long)) {
    return Mistake{
        "push_back on a sized vector",
        "The right values come after as many others. A vector that was given "
        "a size, or copied, already has its elements, and push_back adds "
        "more. Assign to v[j], or start from an empty vector."};
  }
  return std::nullopt;
}

// It passes, or first fails by crashing on values that passed when aligned.
bool is_correct_when_aligned(const Trial& trial) {
  const std::optional<size_t> k = trial.failed_index;
  return !k || (trial.inputs[*k].is_unaligned && *k == trial.replies.size() &&
                trial.status == crashed_status);
}

// It passes with four lanes, and fails with more or is wrong with fewer. An
// overread with fewer is not enough evidence: a masked load causes one too.
bool requires_four_lanes(const Trials& trials, const Formula& reference) {
  size_t max_passed_lanes = 0;
  bool fails_by_width = false;
  for (const Trial& trial : trials) {
    const size_t lanes = trial.target.lanes;
    if (const std::optional<size_t> k = trial.failed_index) {
      const bool is_wrong =
          *k < trial.replies.size() &&
          !is_close(trial.replies[*k].values, reference(trial.inputs[*k]));
      fails_by_width |= lanes > 4 || (lanes == 2 && is_wrong);
    } else {
      max_passed_lanes = std::max(max_passed_lanes, lanes);
    }
  }
  return max_passed_lanes == 4 && fails_by_width;
}

}  // namespace

std::optional<Mistake> diagnose_failure(
    const Exercise& exercise, const Trials& trials,
    const std::string& compiler_messages) {
  if (std::ranges::all_of(trials, is_correct_when_aligned)) {
    return Mistake{
        "assumed alignment",
        "The same values worked at an aligned address. Load and Store need "
        "a multiple of the vector's size, and a row can start anywhere: "
        "use LoadU and StoreU."};
  }
  if (requires_four_lanes(trials, exercise.reference))
    return make_four_lanes_mistake({});
  if (Results{trials, true}.matches_formula(exercise.reference)) {
    return std::nullopt;
  }
  // An answer with a mistake may or may not handle the edge cases too, so
  // those count only when all other results are correct.
  const Results results{
      trials, Results{trials, false}.matches_formula(exercise.reference)};
  std::vector<Mistake> matches;
  for (const Mistake& mistake : exercise.mistakes) {
    if (std::ranges::none_of(mistake.variants, [&](const Formula& variant) {
          return results.matches_formula(variant);
        })) {
      continue;
    }
    if (mistake.warning.empty()) {
      matches.push_back(mistake);
    } else if (compiler_messages.find(mistake.warning) != std::string::npos) {
      return mistake;
    }
  }
  if (matches.empty()) return find_generic_mistake(exercise, results);
  return matches.size() == 1 ? std::optional(matches[0]) : std::nullopt;
}

}  // namespace lanefit::checker
