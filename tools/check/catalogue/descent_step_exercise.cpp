// One step of gradient descent.

#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// Which parameters are updated before the gradient is recomputed.
enum class Update { all, b, all_w, each_w, all_but_first_w };

// A step taken in stages. The correct one has a single stage, Update::all.
Formula make_step_formula(const std::vector<Update>& stages) {
  return [=](Input in) {
    const size_t n = in["w"].size();
    // b is parameter n, after the weights.
    const auto update_range = [&](size_t first, size_t end) {
      const Numbers derivatives = compute_reference_gradient(in);
      for (size_t j = first; j < end; ++j) {
        (j < n ? in["w"][j] : in["b"][0]) -=
            in.get_scalar("alpha") * derivatives[j];
      }
    };
    for (const Update stage : stages) {
      if (stage == Update::each_w) {
        for (size_t j = 0; j < n; ++j) {
          update_range(j, j + 1);
        }
      } else if (stage == Update::b) {
        update_range(n, n + 1);
      } else {
        update_range(stage == Update::all_but_first_w ? 1 : 0,
                     stage == Update::all_w ? n : n + 1);
      }
    }
    return append_bias(in["w"], in.get_scalar("b"));
  };
}

}  // namespace

Exercise make_descent_step_exercise() {
  const Formula reference = make_step_formula({Update::all});
  return {
      .name = "04_descent_step",
      .function = "descent_step",
      .list_name = "w",
      .scalar_name = "b",
      .hint =
          "Every derivative must be evaluated at the old model. Make a copy, "
          "read the derivatives from one, and write the step into the other.",
      .takeaway =
          "A step moves every parameter against its derivative, and all the "
          "derivatives are evaluated before anything moves. That is what "
          "lets "
          "the update be one vector operation.",
      .make_inputs =
          [](size_t lanes) {
            Inputs inputs = make_regression_inputs(lanes);
            for (Input& input : inputs) {
              input.arguments.push_back(make_scalar("alpha", 0.1));
            }
            return inputs;
          },
      .reference = reference,
      .mistakes = {
          {"+α",
           "You stepped uphill, so the cost would rise. The gradient points "
           "to where J grows: subtract α times each derivative.",
           {edit_input([](Input& in) { in["alpha"][0] *= -1.0; },
                       reference)}},
          {"forgot α",
           "You subtracted the whole derivative. Multiply it by alpha first.",
           {edit_input([](Input& in) { in["alpha"] = {1.0}; }, reference)}},
          {"updated in place",
           "Some derivatives were evaluated after other parameters had "
           "moved. "
           "Evaluate them all at the old model, then move.",
           {make_step_formula({Update::each_w, Update::b}),
            make_step_formula({Update::b, Update::each_w}),
            make_step_formula({Update::all_w, Update::b}),
            make_step_formula({Update::b, Update::all_w})}},
          {"forgot b",
           "The weights moved and b did not. It is learned like any weight.",
           {make_step_formula({Update::all_w})}},
          make_one_based_mistake(
              {make_step_formula({Update::all_but_first_w})})}};
}

}  // namespace lanefit::checker
