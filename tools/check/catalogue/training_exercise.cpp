// All of Part I: scale, descend and stop, on Ames.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kit/data/datasets.hpp"
#include "kit/text/numbers.hpp"
#include "lanefit/plain.hpp"
#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

void standardize_columns(Input& in) {
  const MatrixView x = in.get_matrix("x");
  for (size_t j = 0; j < x.cols; ++j) {
    const ColumnSummary column = plain::summarize(x, j);
    for (size_t i = 0; i < x.rows; ++i) {
      in["x"][i * x.cols + j] = (x(i, j) - column.mean) / column.deviation;
    }
  }
}

// The costs of descent on x as it is. It stops once `measure` of every
// partial derivative is at most "flat".
Formula make_descent_formula(double (*measure)(double derivative),
                             bool with_db = true) {
  return [=](const Input& in) {
    const MatrixView x = in.get_matrix("x");
    Model model{.w = Numbers(x.cols, 0.0)};
    Numbers costs;
    while (true) {
      const Gradient g = plain::gradient(x, in["y"], model);
      costs.push_back(g.cost);
      const Numbers derivatives = with_db ? append_bias(g.dw, g.db) : g.dw;
      if (static_cast<double>(costs.size()) > in.get_scalar("steps") ||
          std::ranges::all_of(derivatives, [&](double derivative) {
            return measure(derivative) <= in.get_scalar("flat");
          })) {
        return costs;
      }
      plain::update(model.w, in.get_scalar("alpha"), g.dw);
      model.b -= in.get_scalar("alpha") * g.db;
    }
  };
}

Inputs make_training_inputs(size_t /*lanes*/) {
  const auto make_input = [](const Argument& x, const Numbers& y,
                             double alpha, double flat,
                             double steps) -> Input {
    return {{x,
             {"y", y},
             make_scalar("alpha", alpha),
             make_scalar("flat", flat),
             make_scalar("steps", steps)}};
  };
  const Argument two{"x", {2, 6}, 1};
  const Values houses = kit::ames().x.values();
  Inputs inputs{
      make_input(two, {3, 7}, 0.5, 0.1, 1),
      make_input(two, {3, 7}, 0.5, 1.5, 5),   // b is the last to converge
      make_input(two, {6, -4}, 0.5, 0.7, 5),  // w is
      make_input(two, {-1, 1}, 0.5, 1.5, 5),  // converged at the start
      make_input({"x", {1, 40, 2, 10, 6, 30}, 2}, {4, 9, 5}, 0.3, 0.01, 4),
      make_input({"x", {houses.begin(), houses.end()}, kit::ames().x.cols()},
                 kit::ames().y, 0.3, 0.5, 50)};
  // Unscaled, Ames overflows, and an answer's handling of NaN is
  // unspecified.
  inputs.back().is_edge_case = true;
  return inputs;
}

kit::Plot plot_learning_curve(const Numbers& costs) {
  return {.title = fmt::format(
              "Your code on {} Ames houses: J = {:.2f} after {}",
              kit::format_integer(static_cast<double>(kit::ames().y.size())),
              costs.back(), kit::format_count(costs.size() - 1, "step")),
          .x = {.label = "steps"},
          .y = {.label = "J", .scale = kit::Scale::log},
          .series = {{.y = costs}},
          .rows = 9};
}

}  // namespace

Exercise make_training_exercise() {
  const auto get_magnitude = [](double derivative) {
    return std::abs(derivative);
  };
  const auto add_scaling = [](const Formula& descent) {
    return edit_input(standardize_columns, descent);
  };
  const Formula reference = add_scaling(make_descent_formula(get_magnitude));
  const auto drop_first_cost = [](Numbers& costs, const Input&) {
    costs.erase(costs.begin());
  };
  return {.name = "15_train_on_ames",
          .function = "scale_and_descend",
          .list_name = "costs",
          .hint =
              "Fill z one column at a time, from z_scores(column, column). "
              "Record the first cost. Then loop: measure the derivatives, "
              "leave if all are flat, take a step, record the cost.",
          .takeaway =
              "That curve is your own scaler, cost, gradient and step at "
              "work on real houses. Set its last J beside the minimum that "
              "lesson 09 found. You have written the whole of Part I.",
          .make_inputs = make_training_inputs,
          .reference = reference,
          .mistakes =
              {{"forgot to scale",
                "This is descent on the raw features, which on Ames would "
                "explode. Give the z-scores to the cost, the gradient and "
                "the step.",
                {make_descent_formula(get_magnitude)}},
               {"left out the first cost",
                "The curve starts before the first step, with every "
                "parameter at zero.",
                {edit_result(drop_first_cost, reference)}},
               {"never stopped early",
                "Every step was taken. Leave the loop as soon as all the "
                "derivatives are flat.",
                {add_scaling(
                    make_descent_formula([](double) { return HUGE_VAL; }))}},
               {"forgot the absolute value",
                "A steep negative derivative is below `flat` too. Compare "
                "std::abs of each.",
                {add_scaling(make_descent_formula(
                    [](double derivative) { return derivative; }))}},
               make_int_abs_mistake(
                   add_scaling(make_descent_formula([](double derivative) {
                     return std::abs(std::trunc(derivative));
                   }))),
               {"forgot b",
                "It stopped while b was still moving. db must be flat too.",
                {add_scaling(make_descent_formula(get_magnitude, false))}}},
          .make_plot = plot_learning_curve};
}

}  // namespace lanefit::checker
