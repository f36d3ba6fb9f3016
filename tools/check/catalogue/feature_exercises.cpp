// Z-scores, unscaling and polynomial features.

#include <cfloat>
#include <cmath>

#include "lanefit/plain.hpp"
#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// The z-scores of "test". Each mistake changes some of these parameters.
struct ZScoreFormula {
  SumType mean_sum = SumType::as_double;
  SumType variance_sum = SumType::as_double;
  double (*get_divisor)(double sigma, double m) = [](double s, double) {
    return s;
  };
  double min_sigma = DBL_MIN;  // below this, every z-score is 0

  Numbers operator()(const Input& in) const {
    Numbers squares = in["train"], z = in["test"];
    const size_t m = squares.size();
    const double mu = divide_sum(squares, m, mean_sum);
    for (double& x : squares) {
      x = (x - mu) * (x - mu);
    }
    const double sigma = std::sqrt(divide_sum(squares, m, variance_sum));
    const double divisor = get_divisor(sigma, static_cast<double>(m));
    for (double& x : z) {
      x = sigma < min_sigma ? 0.0 : (x - mu) / divisor;
    }
    return z;
  }
};

Inputs make_z_score_inputs(size_t /*lanes*/) {
  SampleGenerator samples;
  return {{{{"train", {2, 6}}, {"test", {5, 10}}}},
          {{{"train", {1, 2, 6}}, {"test", {0.5, 4}}}},
          {{{"train", {1.5, 2.5, 3.5, 2}}, {"test", {3}}}},  // σ is below 1
          {{samples.make_list("train", 12), samples.make_list("test", 5)}},
          {.arguments = {{"train", {5, 5}}, {"test", {5, 7}}},
           .is_edge_case = true},
          {{{"train", {-9, -4, -2}}, {"test", {-6, 1}}}},
          mark_large({{samples.make_list("train", large_size),
                       samples.make_list("test", large_size)}})};
}

// Divides w by σ, then adds `sign` times w·μ to b, with the new w or the old.
Formula make_unscale_formula(double sign, bool with_new_weights = true) {
  return [=](const Input& in) {
    Numbers w = in["w"];
    for (size_t j = 0; j < w.size(); ++j) {
      w[j] /= in["sigma"][j];
    }
    const double shift = plain::dot(with_new_weights ? w : in["w"], in["mu"]);
    return append_bias(w, in.get_scalar("b") + sign * shift);
  };
}

Inputs make_unscale_inputs(size_t /*lanes*/) {
  SampleGenerator samples;
  const auto make_input = [&](const Numbers& sigma) -> Input {
    return {{samples.make_list("w", sigma.size()),
             make_scalar("b", 5.0),
             samples.make_list("mu", sigma.size()),
             {"sigma", sigma}}};
  };
  return {make_input({2}), make_input({4, 0.5}),
          make_input({505.4, 0.83, 0.3}),
          mark_large(make_input(Numbers(large_size, 2.5)))};
}

// A table whose column j holds x to the power exponent(j).
Formula make_power_formula(double (*exponent)(double j),
                           bool by_columns = false) {
  return [=](const Input& in) {
    const Numbers& x = in["x"];
    const auto degree = static_cast<size_t>(in.get_scalar("degree"));
    Numbers table(x.size() * degree);
    for (size_t i = 0; i < x.size(); ++i) {
      for (size_t j = 0; j < degree; ++j) {
        table[by_columns ? j * x.size() + i : i * degree + j] =
            std::pow(x[i], exponent(static_cast<double>(j)));
      }
    }
    return table;
  };
}

Inputs make_polynomial_inputs(size_t /*lanes*/) {
  const auto make_input = [](const Numbers& x, double degree) -> Input {
    return {{{"x", x}, make_scalar("degree", degree)}};
  };
  return {make_input({3}, 1),
          make_input({3}, 2),
          make_input({3}, 3),
          make_input({2, -1.5}, 2),
          make_input({0.1, 0, -2.3}, 5),
          mark_large(make_input({-1.1}, 21)),
          mark_large(make_input(
              SampleGenerator().make_list("x", large_size).values, 2))};
}

}  // namespace

Exercise make_z_score_exercise() {
  const Formula reference = ZScoreFormula{};
  // The sum for μ, the sum for σ or both may be an int.
  std::vector<Formula> int_sums;
  for (const SumType mean_sum : sum_types) {
    for (const SumType variance_sum : sum_types) {
      int_sums.emplace_back(ZScoreFormula{mean_sum, variance_sum});
    }
  }
  const auto pool_rows = [](Input& in) {
    in["train"].insert(in["train"].end(), in["test"].begin(),
                       in["test"].end());
  };
  return {
      .name = "05_z_score",
      .function = "z_scores",
      .list_name = "z",
      .hint =
          "Three loops: one for μ, one for σ, one to scale. Ask which of the "
          "two lists each loop should read.",
      .takeaway =
          "μ and σ are part of the model. They are learned from the training "
          "rows and then applied, unchanged, to every row that the model "
          "meets.",
      .make_inputs = make_z_score_inputs,
      .reference = reference,
      .mistakes = {
          make_int_sum_mistake(int_sums),
          make_int_abs_mistake(ZScoreFormula{.min_sigma = 1}),
          {"sample deviation",
           "You divided by m − 1, as statisticians do to estimate σ from a "
           "sample. Scaling uses the rows' own deviation: divide by m.",
           {ZScoreFormula{.get_divisor =
                              [](double s, double m) {
                                return s * std::sqrt(m / (m - 1.0));
                              }}}},
          {"scaler refitted on test rows",
           "The test rows went into μ and σ. The weights were learned in the "
           "training rows' units, so take μ and σ from `train` alone.",
           {edit_input([](Input& in) { in["train"] = in["test"]; },
                       reference),
            edit_input(pool_rows, reference)}},
          {"divided by the variance",
           "That is σ². Take its square root, with std::sqrt.",
           {ZScoreFormula{
               .get_divisor = [](double s, double) { return s * s; }}}},
          {"forgot 1/m",
           "σ² is the mean of the squared distances, and you have their sum.",
           {ZScoreFormula{
               .get_divisor = [](double s,
                                 double m) { return s * std::sqrt(m); }}}},
          {"divided by zero",
           "This feature never varies, so σ is 0. Give 0 for its z-scores.",
           {ZScoreFormula{.min_sigma = 0}}}}};
}

Exercise make_unscale_exercise() {
  const Formula reference = make_unscale_formula(-1.0);
  const auto invert_sigma = [](Input& in) {
    for (double& sigma : in["sigma"]) {
      sigma = 1.0 / sigma;
    }
  };
  const auto skip_first_feature_scaling = [](Input& in) {
    in["mu"][0] = 0.0;
    in["sigma"][0] = 1.0;
  };
  return {.name = "06_unscale",
          .function = "unscale",
          .list_name = "w",
          .scalar_name = "b",
          .hint =
              "w·(x − μ)/σ is (w/σ)·x − (w/σ)·μ. The first part gives the "
              "new weight. The second has no x in it: where must it go?",
          .takeaway =
              "Scaling changes the units, not the model. Dividing by σ gives "
              "each weight its meaning back, such as dollars per square "
              "foot, and the means all end up in b.",
          .make_inputs = make_unscale_inputs,
          .reference = reference,
          .mistakes = {
              {"forgot b",
               "The weights are right, but b changes too: it takes in the "
               "−(w/σ)·μ of every feature.",
               {make_unscale_formula(0.0)}},
              {"added the means",
               "Scaling subtracts μ, so (w/σ)·μ is subtracted from b.",
               {make_unscale_formula(1.0)}},
              {"shifted b by the scaled weights",
               "μ is in original units, so it goes with the new weight, w/σ.",
               {make_unscale_formula(-1.0, false)}},
              {"multiplied by σ",
               "That unscales a feature. A weight goes the other way: when x "
               "is σ times larger, w must be σ times smaller.",
               {edit_input(invert_sigma, reference),
                edit_input(invert_sigma, make_unscale_formula(0.0)),
                edit_input(invert_sigma, make_unscale_formula(-1.0, false))}},
              make_one_based_mistake(
                  {edit_input(skip_first_feature_scaling, reference)})}};
}

Exercise make_polynomial_exercise() {
  const auto count_from_1 = [](double j) { return j + 1.0; };
  const auto count_from_0 = [](double j) { return j; };
  return {.name = "07_polynomial",
          .function = "polynomial_features",
          .list_name = "table",
          .hint =
              "The outer loop takes each x, the inner one each power. Keep a "
              "running product, and push_back it after each multiply.",
          .takeaway =
              "The curve is in the features. The model is still linear in w, "
              "so the cost, the gradient and descent all work unchanged. The "
              "columns' ranges differ wildly: scale them.",
          .make_inputs = make_polynomial_inputs,
          .reference = make_power_formula(count_from_1),
          .mistakes = {
              {"started at power 0",
               "x to the power 0 is a column of ones, and b already does "
               "that job. The first column is x itself.",
               {make_power_formula(count_from_0),
                edit_input([](Input& in) { ++in["degree"][0]; },
                           make_power_formula(count_from_0))}},
              {"stopped one power short",
               "The last column is x to the power `degree` itself.",
               {edit_input([](Input& in) { --in["degree"][0]; },
                           make_power_formula(count_from_1))}},
              {"squared the last power",
               "That gives x, x², x⁴. Multiply by x each time.",
               {make_power_formula([](double j) { return std::exp2(j); })}},
              {"stored by columns",
               "The values are right, but one example's powers must be "
               "neighbors. Swap the two loops.",
               {make_power_formula(count_from_1, true)}}}};
}

}  // namespace lanefit::checker
