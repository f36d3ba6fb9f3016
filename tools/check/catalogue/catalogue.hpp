// What the checker knows about each exercise: the inputs to try, the correct
// result, and the result that each classic mistake would give.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "kit/plot/figure.hpp"
#include "tools/check/harness/protocol.hpp"

namespace lanefit::checker {

// Computes the result for an input.
using Formula = std::function<Numbers(const Input& input)>;

struct Mistake {
  std::string name;
  std::string advice;
  // An answer has the mistake if all its results match one of these.
  std::vector<Formula> variants;
  // A warning that the compiler must give too. It distinguishes this
  // mistake from another with the same results.
  std::string warning;
};

// What is required besides correct results. All but `none` require SIMD.
enum class Requirement { none, lanes, accumulators, one_pass, tile };

struct Exercise {
  std::string name;      // of the file, without ".cpp"
  std::string function;  // as exercise.hpp declares it
  // The names of the result's parts: a list, then a scalar. With neither,
  // the result is one number; with only the first, a list.
  std::string list_name;
  std::string scalar_name;
  std::string hint;
  std::string takeaway;
  std::function<Inputs(size_t lanes)> make_inputs;  // the simplest first
  Formula reference;
  std::vector<Mistake> mistakes;
  Requirement requirement = Requirement::none;
  // Draws the result for the last input, once the answer passes.
  std::function<kit::Plot(const Numbers& result)> make_plot;

  std::string get_short_name() const { return name.substr(3); }
  bool uses_simd() const { return requirement != Requirement::none; }
};

// All exercises, in course order. Learners' file names contain the numbers,
// so those never change: a new exercise takes the next unused one.
const std::vector<Exercise>& get_catalogue();

// By number, name or both: "2", "cost", "02_cost", or the file's path. Throws
// std::invalid_argument if there is none.
const Exercise& find_exercise(const std::string& query);

// Each is defined in this directory.
Exercise make_prediction_exercise();
Exercise make_cost_exercise();
Exercise make_gradient_exercise();
Exercise make_descent_step_exercise();
Exercise make_normal_equation_exercise();
Exercise make_z_score_exercise();
Exercise make_unscale_exercise();
Exercise make_polynomial_exercise();
Exercise make_convergence_exercise();
Exercise make_learning_rate_exercise();
Exercise make_training_exercise();
Exercise make_dot_exercise();
Exercise make_tail_exercise();
Exercise make_accumulators_exercise();
Exercise make_fused_gradient_exercise();
Exercise make_standard_error_exercise();
Exercise make_ridge_exercise();
Exercise make_tile_exercise();

}  // namespace lanefit::checker
