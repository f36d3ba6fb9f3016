// The gradient of ridge's cost.

#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// The unpenalized gradient, plus λ/m times `penalty(w, m)` for each weight.
Formula make_ridge_formula(double (*penalty)(double w, double m)) {
  return edit_result(
      [=](Numbers& g, const Input& in) {
        const double m = count_examples(in);
        for (size_t j = 0; j < in["w"].size(); ++j) {
          g[j] += in.get_scalar("lambda") / m * penalty(in["w"][j], m);
        }
      },
      compute_reference_gradient);
}

Inputs make_ridge_inputs(size_t lanes) {
  Inputs inputs = make_regression_inputs(lanes);
  double lambda = 3;
  for (Input& input : inputs) {
    input.arguments.push_back(make_scalar("lambda", lambda));
    lambda += 2.5;
  }
  return inputs;
}

}  // namespace

Exercise make_ridge_exercise() {
  const Formula reference =
      make_ridge_formula([](double w, double) { return w; });
  return {
      .name = "17_ridge",
      .function = "ridge_gradient",
      .list_name = "dw",
      .scalar_name = "db",
      .hint =
          "The derivative of wⱼ² is 2·wⱼ, and no other term of the penalty "
          "depends on wⱼ. Does any depend on b?",
      .takeaway =
          "Each step of descent now takes the fraction α·λ/m off every "
          "weight. That is why ridge is also called weight decay.",
      .make_inputs = make_ridge_inputs,
      .reference = reference,
      .mistakes = {
          {"penalized b",
           "b only sets the level of all predictions. Penalizing it would "
           "drag them all toward 0, so leave db as it was.",
           {edit_result(
               [](Numbers& g, const Input& in) {
                 g.back() += in.get_scalar("lambda") / count_examples(in) *
                             in.get_scalar("b");
               },
               reference)}},
          {"left out the penalty",
           "These are the derivatives of the errors alone. Each weight's "
           "derivative needs a term in λ too.",
           {compute_reference_gradient}},
          {"forgot the penalty's 1/m",
           "The penalty is divided by m, as the errors are. That is how more "
           "rows come to outweigh it.",
           {make_ridge_formula([](double w, double m) { return w * m; })}},
          {"a stray factor of 2",
           "The derivative of wⱼ² is 2·wⱼ, and that 2 cancels the one in "
           "λ/2m.",
           {make_ridge_formula([](double w, double) { return w / 2; }),
            make_ridge_formula([](double w, double) { return w * 2; })}},
          {"subtracted the penalty",
           "That would reward large weights. The gradient points uphill, so "
           "add the term: the minus comes later, in the update.",
           {make_ridge_formula([](double w, double) { return -w; })}},
          {"kept the square",
           "wⱼ² belongs in the cost. The gradient needs its derivative, "
           "2·wⱼ.",
           {make_ridge_formula([](double w, double) { return w * w; }),
            make_ridge_formula(
                [](double w, double) { return w * w / 2; })}}}};
}

}  // namespace lanefit::checker
