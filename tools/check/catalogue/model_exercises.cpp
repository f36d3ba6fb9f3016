// Prediction, cost and gradient.

#include <algorithm>

#include "lanefit/plain.hpp"
#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// A loop that starts at 1 never sees index 0. If it also runs to the size, it
// reads the zeros that the harness keeps after each array.
void skip_first_feature(Input& in) {
  for (size_t k = 0; k < in["x"].size(); k += in["w"].size()) {
    in["x"][k] = 0.0;
  }
}
void zero_first_example(Input& in) {
  std::fill_n(in["x"].begin(), in["w"].size(), 0.0);
  in["y"][0] = 0.0;
}
void skip_first_example(Input& in) {
  zero_first_example(in);
  in["y"][0] = in.get_scalar("b");  // no error, so it adds nothing to any sum
}

Mistake make_one_based_loops_mistake(const Formula& reference) {
  const Formula features = edit_input(skip_first_feature, reference);
  Mistake mistake = make_one_based_mistake({features});
  for (const Formula& inner : {reference, features}) {
    mistake.variants.push_back(edit_input(skip_first_example, inner));
    mistake.variants.push_back(edit_input(zero_first_example, inner));
  }
  return mistake;
}

// w·x + b for row i, with b added before the products or after them.
double predict_row(const Input& in, size_t i, SumType sum_type,
                   bool b_first = false) {
  const Numbers& w = in["w"];
  const double b = in.get_scalar("b");
  Numbers terms{b_first ? b : 0.0};
  for (size_t j = 0; j < w.size(); ++j) {
    terms.push_back(w[j] * in["x"][i * w.size() + j]);
  }
  return divide_sum(terms, 1, sum_type) + (b_first ? 0.0 : b);
}

// `result` receives the errors, and the type of its own sum over the rows.
// Either that sum or each prediction's may be an int, or both.
Mistake make_nested_int_sum_mistake(Numbers (*result)(const Input&,
                                                      const Numbers& errors,
                                                      SumType)) {
  std::vector<Formula> variants;
  for (const SumType inner : {SumType::as_double, SumType::as_int}) {
    for (const SumType outer : sum_types) {
      variants.emplace_back([=](const Input& in) {
        Numbers errors = in["y"];
        for (size_t i = 0; i < errors.size(); ++i) {
          errors[i] = predict_row(in, i, inner) - errors[i];
        }
        return result(in, errors, outer);
      });
    }
  }
  return make_int_sum_mistake(variants);
}

Numbers reduce_to_cost(const Input& /*in*/, const Numbers& errors,
                       SumType sum_type) {
  Numbers squares = errors;
  for (double& square : squares) {
    square *= square;
  }
  return {divide_sum(squares, 2 * errors.size(), sum_type)};
}

// The weights' sums are in a vector of doubles, so only b's can be an int.
Numbers reduce_to_gradient(const Input& in, const Numbers& errors,
                           SumType sum_type) {
  const MatrixView x = in.get_matrix("x");
  Numbers dw(x.cols, 0.0);
  for (size_t k = 0; k < x.values().size(); ++k) {
    dw[k % x.cols] += errors[k / x.cols] * x.data[k] / count_examples(in);
  }
  return append_bias(dw, divide_sum(errors, x.rows, sum_type));
}

}  // namespace

Exercise make_prediction_exercise() {
  const Formula reference = [](const Input& in) {
    return Numbers{plain::dot(in["w"], in["x"]) + in.get_scalar("b")};
  };
  const auto multiply_b_by_n = [](Input& in) {
    in["b"][0] *= static_cast<double>(in["w"].size());
  };
  const auto keep_last_term = [](Input& in) {
    std::fill(in["w"].begin(), in["w"].end() - 1, 0.0);
  };
  const auto make_int_sum = [](bool b_first) -> Formula {
    return [=](const Input& in) {
      return Numbers{predict_row(in, 0, SumType::as_int, b_first)};
    };
  };
  return {
      .name = "01_prediction",
      .function = "predict_one",
      .hint =
          "Start a sum at 0.0. Loop j over the features, adding model.w[j] * "
          "x[j] each time. One term is left for the end.",
      .takeaway =
          "A prediction is a dot product plus b. The same loop serves one "
          "feature or a million, and the rest of the course is built on it.",
      .make_inputs =
          [](size_t) {
            SampleGenerator samples;
            Inputs inputs;
            for (const size_t n : {1, 2, 3, 4, 9}) {
              inputs.push_back(
                  {{samples.make_list("x", n), samples.make_list("w", n),
                    make_scalar("b", 5.0)}});
            }
            inputs.push_back(mark_large({{samples.make_list("x", large_size),
                                          samples.make_list("w", large_size),
                                          make_scalar("b", -5.0)}}));
            return inputs;
          },
      .reference = reference,
      .mistakes = {
          make_missing_b_mistake(reference),
          make_one_based_mistake({edit_input(skip_first_feature, reference)}),
          make_int_sum_mistake({make_int_sum(false), make_int_sum(true)}),
          make_shadowing_mistake([](const Input& in) { return in["b"]; }),
          {"added b for every feature",
           "b belongs to the prediction, not to a feature. Add it once, "
           "outside the loop.",
           {edit_input(multiply_b_by_n, reference)}},
          {"kept only the last term",
           "Each product replaced the sum so far. Add to the sum with +=.",
           {edit_input(keep_last_term, reference)}}}};
}

Exercise make_cost_exercise() {
  const Formula reference = [](const Input& in) {
    return Numbers{plain::cost(in.get_matrix("x"), in["y"], in.get_model())};
  };
  const Formula return_zero = [](const Input&) { return Numbers{0.0}; };
  const Formula sum_errors = [](const Input& in) {
    return Numbers{compute_reference_gradient(in).back() / 2.0};
  };
  return {
      .name = "02_cost",
      .function = "compute_cost",
      .hint =
          "For each row, the error is dot(model.w, x.row(i)) + model.b - "
          "y[i]. Sum the squares, and divide once at the end.",
      .takeaway =
          "J turns m errors into one number. Squaring stops errors from "
          "cancelling, 1/m lets data sets of any size be compared, and the "
          "half will cancel in the gradient.",
      .make_inputs = make_regression_inputs,
      .reference = reference,
      .mistakes = {
          make_missing_b_mistake(reference),
          make_one_based_loops_mistake(reference),
          make_nested_int_sum_mistake(reduce_to_cost),
          make_shadowing_mistake(return_zero),
          {"forgot 1/m",
           "Your cost is m times too large, so more data would make any "
           "model look worse. Divide by 2m.",
           {scale_result(1.0, 1, reference)}},
          {"forgot the half",
           "This is the mean squared error, which is twice J. Divide by 2m.",
           {scale_result(2.0, 0, reference)}},
          {"forgot 1/m and the half",
           "This is the sum of the squared errors. Divide it by 2m.",
           {scale_result(2.0, 1, reference)}},
          {"multiplied by m",
           "C++ reads sum / 2 * m as (sum / 2) * m. Put 2 * m in "
           "parentheses.",
           {scale_result(1.0, 2, reference)}},
          {"forgot the square",
           "Unsquared, errors above and below the target cancel out.",
           {sum_errors}},
          {"always zero",
           "Either nothing reaches your sum, or it is multiplied by 0. "
           "Between integers, / drops the fraction: 1 / 2 and 1 / (2 * m) "
           "are both 0. If you wrote one, write 1.0 for the 1.",
           {return_zero}}}};
}

Exercise make_gradient_exercise() {
  // Only the loop that fills dw starts at 1.
  Mistake one_based =
      make_one_based_loops_mistake(compute_reference_gradient);
  one_based.variants.push_back(
      edit_result([](Numbers& g, const Input&) { g[0] = 0.0; },
                  compute_reference_gradient));
  const auto multiply_db_by_n = [](Numbers& g, const Input& in) {
    g.back() *= static_cast<double>(in["w"].size());
  };
  return {
      .name = "03_gradient",
      .function = "compute_gradient",
      .list_name = "dw",
      .scalar_name = "db",
      .hint =
          "Loop over the rows. Work out each row's error once; add it to db, "
          "and add it times x(i, j) to each dw[j]. Then think about m.",
      .takeaway =
          "A weight's derivative is the mean of error times feature, and b "
          "is the weight of a feature that is always 1. One error for each "
          "row serves all n + 1 derivatives.",
      .make_inputs = make_regression_inputs,
      .reference = compute_reference_gradient,
      .mistakes = {
          make_missing_b_mistake(compute_reference_gradient),
          make_missing_mean_mistake(),
          one_based,
          make_nested_int_sum_mistake(reduce_to_gradient),
          {"added to db for every feature",
           "db is n times too large. Each row's error counts once: move `db "
           "+= e` out of the loop over the features.",
           {edit_result(multiply_db_by_n, compute_reference_gradient)}},
          {"kept the half",
           "Differentiating e² brings down a 2, which cancels J's half. "
           "Divide by m, not by 2m.",
           {scale_result(0.5, 0, compute_reference_gradient)}},
          {"reversed the error",
           "Every derivative has the wrong sign. The error is the prediction "
           "minus y, not y minus the prediction.",
           {scale_result(-1.0, 0, compute_reference_gradient)}}}};
}

}  // namespace lanefit::checker
