// Reading learning curves: the convergence test, and choosing α.

#include <algorithm>
#include <cmath>

#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// The first k for which measure(history[k − 1], history[k]) ≤ ε, plus
// `offset`; or 0.
Formula make_stop_formula(double (*measure)(double before, double now),
                          double offset = 0.0) {
  return [=](const Input& in) {
    const Numbers& history = in["history"];
    for (size_t k = 1; k < history.size(); ++k) {
      if (measure(history[k - 1], history[k]) <= in.get_scalar("epsilon")) {
        return Numbers{static_cast<double>(k) + offset};
      }
    }
    return Numbers{0.0};
  };
}

Inputs make_convergence_inputs(size_t /*lanes*/) {
  const auto make_input = [](const Numbers& history, double epsilon,
                             bool is_edge_case = false) -> Input {
    return {
        .arguments = {{"history", history}, make_scalar("epsilon", epsilon)},
        .is_edge_case = is_edge_case};
  };
  Numbers slow_fall(large_size);  // by 2 each time, and at last by 0.5
  for (size_t k = 0; k < large_size; ++k) {
    slow_fall[k] = 2 * static_cast<double>(large_size - k);
  }
  slow_fall.back() += 1.5;
  return {make_input({9}, 1),
          make_input({9, 8.5}, 1),
          make_input({9, 4}, 1),
          make_input({4, 9}, 1),
          make_input({9, 4, 3.5}, 1),
          make_input({9, 4, 4.5}, 1),
          make_input({9, 4, 3.5, 3.4}, 1),
          make_input({0.9, 0.4, 0.2, 0.19}, 0.05),
          make_input({9, 8}, 1, true),
          make_input(slow_fall, 1, true)};
}

enum class Preference { largest, smallest, lowest_cost };

// The preferred rate of those whose curve is `is_acceptable`; or 0.
Formula make_rate_formula(bool (*is_acceptable)(Values curve),
                          Preference preference) {
  return [=](const Input& in) {
    const MatrixView curves = in.get_matrix("curves");
    double chosen = 0.0;
    double lowest = HUGE_VAL;
    for (size_t i = 0; i < curves.rows; ++i) {
      const Values curve = curves.row(i);
      const bool better =
          preference == Preference::lowest_cost
              ? curve.back() < lowest
              : preference == Preference::largest || chosen == 0.0;
      if (better && is_acceptable(curve)) {
        chosen = in["rates"][i];
        lowest = curve.back();
      }
    }
    return Numbers{chosen};
  };
}

Inputs make_learning_rate_inputs(size_t /*lanes*/) {
  const auto make_input = [](const Numbers& rates, const Numbers& curves,
                             bool is_edge_case = false) -> Input {
    return {.arguments = {{"rates", rates},
                          {"curves", curves, curves.size() / rates.size()}},
            .is_edge_case = is_edge_case};
  };
  Numbers late_rise(2 * large_size);  // the second curve's last cost rises
  for (size_t k = 0; k < late_rise.size(); ++k) {
    late_rise[k] = static_cast<double>(large_size - k % large_size);
  }
  late_rise.back() += 5;
  return {make_input({0.1}, {9, 4}),
          make_input({0.1}, {9, 12}),
          make_input({0.1}, {9, 4, 6}),
          make_input({0.1, 0.3}, {9, 7, 9, 4}),
          make_input({0.3, 1}, {9, 4, 9, 7}),
          make_input({0.3, 1}, {9, 6, 4, 9, 2, 3}),
          make_input({0.3, 1}, {9, 6, 4, 9, 10, 8}),
          make_input({0.01, 0.03, 0.1, 0.3}, {9, 8.9, 8.8, 8.7, 9, 8, 7.2, 7,
                                              9, 5, 3, 2, 9, 3, 4, 3.5}),
          make_input({0.1}, {9, 4, 4}, true),
          make_input({0.1, 0.3}, {9, 7, 8, 9, 5, 3}, true),
          make_input({0.03, 0.1, 0.3, 1}, {9, 8, 9, 10, 9, 4, 9, 12}, true),
          make_input({0.1, 0.3}, late_rise, true)};
}

}  // namespace

Exercise make_convergence_exercise() {
  const auto measure_change = [](double a, double b) {
    return std::abs(b - a);
  };
  const auto lower_epsilon = [](Input& in) {
    in["epsilon"][0] = std::nextafter(in["epsilon"][0], 0.0);
  };
  return {
      .name = "08_convergence",
      .function = "steps_to_converge",
      .hint =
          "Step k takes J from history[k - 1] to history[k], so the first "
          "step is k = 1. A change may go either way.",
      .takeaway =
          "The test watches the change in J, because J's own minimum is "
          "unknown. ε has J's units, and a tiny α makes tiny changes too, so "
          "look at the curve before you trust it.",
      .make_inputs = make_convergence_inputs,
      .reference = make_stop_formula(measure_change),
      .mistakes = {
          {"forgot the absolute value",
           "Every negative change is below ε, however large, so a large jump "
           "counts as convergence. Compare std::abs of the change.",
           {make_stop_formula([](double a, double b) { return a - b; }),
            make_stop_formula([](double a, double b) { return b - a; })}},
          make_int_abs_mistake(make_stop_formula([](double a, double b) {
            return std::abs(std::trunc(b - a));
          })),
          {"off by one",
           "You found the right step and gave it the wrong number. Step k is "
           "the one that ends at history[k].",
           {make_stop_formula(measure_change, 1.0),
            make_stop_formula(measure_change, -1.0)}},
          {"tested J and not its change",
           "With noisy data, J never comes near 0. Compare each cost with "
           "the one before it.",
           {make_stop_formula([](double, double b) { return b; })}},
          {"< for ≤",
           "A change of exactly ε counts as converged.",
           {edit_input(lower_epsilon, make_stop_formula(measure_change))}}}};
}

Exercise make_learning_rate_exercise() {
  const auto is_non_increasing = [](Values curve) {
    return std::is_sorted(curve.rbegin(), curve.rend());
  };
  const auto has_lower_end = [](Values curve) {
    return curve.back() < curve.front();
  };
  const auto is_decreasing = [](Values curve) {
    return std::adjacent_find(curve.begin(), curve.end(),
                              std::less_equal<>()) == curve.end();
  };
  const Formula stop_at_first_rise = [=](const Input& in) {
    const MatrixView curves = in.get_matrix("curves");
    size_t stable_count = 0;
    while (stable_count < curves.rows &&
           is_non_increasing(curves.row(stable_count))) {
      ++stable_count;
    }
    return Numbers{stable_count == 0 ? 0.0 : in["rates"][stable_count - 1]};
  };
  return {
      .name = "09_learning_rate",
      .function = "choose_alpha",
      .hint =
          "For each row, compare every cost with the one before it. Remember "
          "the rate of the last row that had no rise.",
      .takeaway =
          "With a stable α, J never rises: one rise means that α is past the "
          "stability limit. The largest stable rate may be close to that "
          "limit, so try the one below it too.",
      .make_inputs = make_learning_rate_inputs,
      .reference = make_rate_formula(is_non_increasing, Preference::largest),
      .mistakes = {
          {"compared only the ends",
           "With α a little too large, J falls at first and explodes later. "
           "Look at every step.",
           {make_rate_formula(has_lower_end, Preference::largest)}},
          {"one rise ruled out later rates",
           "A curve that rose counted against those after it. If a flag "
           "remembers the rise, reset it for each rate, by declaring it "
           "inside that loop. If you leave the loop at a rise, carry on "
           "instead.",
           {stop_at_first_rise}},
          {"took the smallest rate",
           "The smallest stable rate is safe but slow. Keep looking after "
           "the first.",
           {make_rate_formula(is_non_increasing, Preference::smallest)}},
          {"took the lowest cost",
           "A short run can end low and still be on its way up. This rule "
           "asks for the largest rate that never rose.",
           {make_rate_formula(is_non_increasing, Preference::lowest_cost),
            make_rate_formula([](Values) { return true; },
                              Preference::lowest_cost)}},
          {"counted flat as a rise",
           "A curve that has reached the minimum stays level. Only a cost "
           "above the one before it is a rise.",
           {make_rate_formula(is_decreasing, Preference::largest)}}}};
}

}  // namespace lanefit::checker
