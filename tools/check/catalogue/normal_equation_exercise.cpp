// The normal equation.

#include <algorithm>

#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// w and then b, by coordinate descent, which is independent of the learner's
// method. The inputs are well conditioned, so it converges to rounding error.
Numbers solve_least_squares(const Input& in, bool with_b) {
  const MatrixView x = in.get_matrix("x");
  const auto get_feature = [&](size_t i, size_t j) {
    return j < x.cols ? x(i, j) : 1.0;
  };
  Numbers theta(x.cols + 1, 0.0);
  Numbers residuals = in["y"];
  for (int sweep = 0; sweep < 500; ++sweep) {
    for (size_t j = 0; j < x.cols + (with_b ? 1 : 0); ++j) {
      double correlation = 0.0;
      double squares = 0.0;
      for (size_t i = 0; i < x.rows; ++i) {
        correlation += get_feature(i, j) * residuals[i];
        squares += get_feature(i, j) * get_feature(i, j);
      }
      theta[j] += correlation / squares;
      for (size_t i = 0; i < x.rows; ++i) {
        residuals[i] -= correlation / squares * get_feature(i, j);
      }
    }
  }
  return theta;
}

// The optimal θ, after `change` has been applied to it.
Formula edit_solution(void (*change)(Numbers& theta)) {
  return [=](const Input& in) {
    Numbers theta = solve_least_squares(in, true);
    change(theta);
    return theta;
  };
}

Inputs make_normal_equation_inputs(size_t /*lanes*/) {
  SampleGenerator samples;
  return {{{{"x", {1, 3}, 1}, {"y", {5, 9}}}},
          {{{"x", {-1, 0, 4}, 1}, {"y", {2, 6, 7}}}},
          {{{"x", {2, 1, -1, 3, 0, -2, 3, 0.5}, 2}, {"y", {4, -3, 5, 2}}}},
          {{samples.make_matrix("x", 14, 4), samples.make_list("y", 14)}},
          mark_large({{samples.make_matrix("x", large_size, 2),
                       samples.make_list("y", large_size)}}),
          mark_large({{samples.make_matrix("x", 131, 17),
                       samples.make_list("y", 131)}})};
}

}  // namespace

Exercise make_normal_equation_exercise() {
  return {
      .name = "14_normal_equation",
      .function = "fit_directly",
      .list_name = "w",
      .scalar_name = "b",
      .hint =
          "Copy each row and push_back a 1. Then add row[j] * row[k] to "
          "a[j][k], and row[j] * y[i] to v[j], for every j and k up to n. "
          "The last number that `solve` returns is b.",
      .takeaway =
          "One pass over the rows reduces them to a small square matrix, "
          "however many there are. Solving it makes the gradient zero, with "
          "no α and no steps.",
      .make_inputs = make_normal_equation_inputs,
      .reference =
          [](const Input& in) { return solve_least_squares(in, true); },
      .mistakes = {
          {"forgot the column of ones",
           "This is the best model that has b = 0. b is the weight of a "
           "feature that is always 1, so there are n + 1 equations.",
           {[](const Input& in) { return solve_least_squares(in, false); }}},
          {"forgot b",
           "The weights are right. b is the weight of the ones: take it from "
           "θ too.",
           {edit_solution([](Numbers& theta) { theta.back() = 0.0; })}},
          {"left b among the weights",
           "θ has n + 1 numbers, and only n of them belong in w.",
           {edit_solution(
                [](Numbers& theta) { theta.push_back(theta.back()); }),
            edit_solution([](Numbers& theta) { theta.push_back(0.0); }),
            edit_solution([](Numbers& theta) {
              theta.insert(theta.begin(), theta.back());
            })}},
          {"took b from the wrong end",
           "The numbers are right, but at the wrong indices. In θ, b stands "
           "wherever you put the column of ones.",
           {edit_solution([](Numbers& theta) {
              std::rotate(theta.begin(), theta.begin() + 1, theta.end());
            }),
            edit_solution([](Numbers& theta) {
              std::rotate(theta.begin(), theta.end() - 1, theta.end());
            })}}}};
}

}  // namespace lanefit::checker
