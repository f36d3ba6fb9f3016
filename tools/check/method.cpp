#include "tools/check/method.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

constexpr size_t order_probe_count = 12;

// Every x is ±1, so every product is exact. The result's last bits then
// depend on the order of the additions, and on nothing else.
Input make_order_probe(const Exercise& exercise, SampleGenerator& samples) {
  constexpr size_t n = 512;
  Input probe =
      exercise.requirement == Requirement::one_pass
          ? samples.make_regression(32, n)
          : Input{{samples.make_list("w", n), samples.make_list("x", n)}};
  for (double& x : probe["x"]) {
    x = std::copysign(1.0, x);
  }
  return probe;
}

// A huge term and then many ones. Each 1 that is added to the huge term's own
// accumulator is rounded away, while the others keep theirs. With k
// accumulators, one term in k is lost.
constexpr double huge_term = 0x1p58;
constexpr size_t term_count = 3 << 14;

Input make_counting_probe() {
  Input probe{
      {{"w", Numbers(term_count, 1.0)}, {"x", Numbers(term_count, 1.0)}}};
  probe["w"][0] = huge_term;
  return probe;
}

// How many accumulator vectors the counting probe found.
double count_accumulators(const Trial& trial) {
  const double kept = trial.replies.back().values[0] - huge_term;
  const double sum_count = term_count / (term_count - kept);
  return std::round(std::abs(sum_count) /
                    static_cast<double>(trial.target.lanes));
}

std::optional<Mistake> diagnose_accumulators(
    const std::vector<Trial>& trials) {
  double max_count = 0.0;
  for (const Trial& trial : trials) {
    max_count = std::max(max_count, count_accumulators(trial));
  }
  if (max_count >= 4) return std::nullopt;
  if (max_count <= 1) {
    return Mistake{
        "one accumulator",
        "The results are right, but their rounding shows that everything "
        "goes into one accumulator, so each MulAdd still waits for the last. "
        "Give each of the four MulAdds a vector of its own to add to."};
  }
  return Mistake{
      "too few accumulators",
      fmt::format(
          "The results are right, but their rounding shows {} accumulators, "
          "and the exercise asks for four. A MulAdd takes about four cycles, "
          "so with fewer the CPU still waits.",
          max_count)};
}

bool has_sequential_rounding(const Exercise& exercise, const Trial& trial) {
  for (size_t k = 0; k < order_probe_count; ++k) {
    if (trial.replies[k].values != exercise.reference(trial.inputs[k])) {
      return false;
    }
  }
  return true;
}

// Scalar code may add in any order, but in the same one at every width.
bool is_width_independent(const std::vector<Trial>& trials) {
  bool widths_differ = false;
  for (const Trial& trial : trials) {
    widths_differ |= trial.target.lanes != trials[0].target.lanes;
    for (size_t k = 0; k < order_probe_count; ++k) {
      if (trial.replies[k].values != trials[0].replies[k].values) {
        return false;
      }
    }
  }
  return widths_differ;
}

// Each sum of the first probe is p + p − p − p, for a product p that must
// round. That gives exactly 0, unless a fused MulAdd adds p unrounded.
Inputs make_tile_probes(size_t lanes) {
  SampleGenerator samples;
  Input cancelling = samples.make_tile(4, lanes),
        traced = samples.make_tile(16, lanes);
  cancelling["a"].assign(6, 0.1);
  cancelling["a"].resize(12, -0.1);
  std::ranges::fill(cancelling["b"], 0.3);
  std::ranges::fill(cancelling["c"], 0.0);
  traced.trace_accesses = true;
  return {cancelling, traced};
}

std::optional<Mistake> diagnose_tile(const Trial& best) {
  // Every target of four lanes or more has a fused multiply-add.
  if (best.target.lanes >= 4 && best.replies[0].values[0] == 0.0) {
    return Mistake{"no MulAdd",
                   "The results are right, but their rounding shows separate "
                   "multiplications and additions. Keep the sums in vectors, "
                   "and do both in one step with MulAdd."};
  }
  if (best.replies[1].values.back() != 0.0) {
    return Mistake{"stored too early",
                   "The results are right, but your code wrote to c while it "
                   "still had rows to read. Keep all nine sums in variables, "
                   "go down the rows once, and store after the last."};
  }
  return std::nullopt;
}

}  // namespace

Inputs make_method_probes(const Exercise& exercise, size_t lanes) {
  if (exercise.requirement == Requirement::tile)
    return make_tile_probes(lanes);
  SampleGenerator samples;
  Inputs probes;
  for (size_t k = 0; k < order_probe_count; ++k) {
    probes.push_back(make_order_probe(exercise, samples));
  }
  if (exercise.requirement == Requirement::accumulators) {
    probes.push_back(make_counting_probe());
  }
  if (exercise.requirement == Requirement::one_pass) {
    probes.push_back(samples.make_regression(128, 512));
    probes.back().trace_accesses = true;
  }
  return probes;
}

std::optional<Mistake> diagnose_method(const Exercise& exercise,
                                       const std::vector<Trial>& trials) {
  const Trial& best = trials.front();
  if (exercise.requirement == Requirement::tile) return diagnose_tile(best);
  if (is_width_independent(trials) ||
      (best.target.lanes > 1 && has_sequential_rounding(exercise, best))) {
    return Mistake{
        "scalar code",
        "The results are right, but their rounding shows that the products "
        "were not summed in the lanes of a vector. Load `lanes` doubles at a "
        "time, and keep the sums in a vector."};
  }
  if (exercise.requirement == Requirement::accumulators) {
    return diagnose_accumulators(trials);
  }
  if (exercise.requirement == Requirement::one_pass &&
      best.replies.back().values.back() != 0.0) {
    return Mistake{
        "two passes",
        "The results are right, but your code went back to the first rows of "
        "x after it had read the last. By then a large x has left the cache. "
        "Add each row's contribution to dw as soon as you have its error."};
  }
  return std::nullopt;
}

}  // namespace lanefit::checker
