#include "tools/check/catalogue/common_mistakes.hpp"

#include <cmath>
#include <cstdint>

#include "lanefit/plain.hpp"

namespace lanefit::checker {

Formula edit_input(const std::function<void(Input&)>& edit,
                   const Formula& formula) {
  return [=](Input input) {
    edit(input);
    return formula(input);
  };
}

Formula edit_result(const std::function<void(Numbers&, const Input&)>& edit,
                    const Formula& formula) {
  return [=](const Input& input) {
    Numbers result = formula(input);
    edit(result, input);
    return result;
  };
}

Formula scale_result(double factor, int m_exponent, const Formula& formula) {
  return edit_result(
      [=](Numbers& result, const Input& input) {
        for (double& value : result) {
          value *= factor * std::pow(count_examples(input), m_exponent);
        }
      },
      formula);
}

Numbers compute_reference_gradient(const Input& input) {
  const Gradient derivatives =
      plain::gradient(input.get_matrix("x"), input["y"], input.get_model());
  return append_bias(derivatives.dw, derivatives.db);
}

double divide_sum(const Numbers& terms, size_t count, SumType sum_type) {
  double sum = 0.0;
  for (const double term : terms) {
    sum =
        sum_type == SumType::as_double ? sum + term : std::trunc(sum + term);
  }
  // Dividing by a size_t makes the int unsigned, so a negative sum wraps.
  if (sum_type == SumType::as_int_with_int_division && std::abs(sum) < 1e9) {
    const size_t quotient =
        static_cast<size_t>(static_cast<std::int64_t>(sum)) / count;
    return static_cast<double>(quotient);
  }
  return sum / static_cast<double>(count);
}

Mistake make_int_sum_mistake(const std::vector<Formula>& variants) {
  return {"a sum started from the int 0",
          "Every addition lost its fraction. `auto sum = 0` makes an int, "
          "and so does a 0 given to std::accumulate or std::inner_product. "
          "Start from 0.0, in a double.",
          variants};
}

Mistake make_int_abs_mistake(const Formula& variant) {
  return {"abs on a double",
          "Plain `abs` is C's function for ints, so it turns 0.5 into 0. "
          "Write `std::abs`.",
          {variant}};
}

Mistake make_shadowing_mistake(const Formula& variant) {
  return {
      .name = "shadowed the sum",
      .advice =
          "Your sum is still 0 after the loop. Writing its type again inside "
          "the loop makes a new variable, which hides the first and is gone "
          "at the closing brace. Write `sum += …`, with no type.",
      .variants = {variant},
      .warning = "[-Wshadow"};
}

Mistake make_missing_b_mistake(const Formula& reference) {
  return {"forgot b",
          "Your result is what b = 0 would give. A prediction is w·x + b.",
          {edit_input([](Input& in) { in["b"] = {0.0}; }, reference)}};
}

Mistake make_missing_mean_mistake() {
  const Formula sums = scale_result(1.0, 1, compute_reference_gradient);
  const auto divide_db = [](Numbers& g, const Input& in) {
    g.back() /= count_examples(in);
  };
  const auto multiply_db = [](Numbers& g, const Input& in) {
    g.back() *= count_examples(in);
  };
  return {"forgot 1/m",
          "A partial derivative is a mean over the examples, and you have "
          "the sum. Divide each dw[j] by m, and db too.",
          {sums, edit_result(divide_db, sums),
           edit_result(multiply_db, compute_reference_gradient)}};
}

Mistake make_one_based_mistake(const std::vector<Formula>& variants) {
  return {"counted from 1",
          "The first element was never used. The maths counts from 1 to n, "
          "but C++ counts from 0 to n − 1.",
          variants};
}

Mistake make_four_lanes_mistake(const std::vector<Formula>& variants) {
  return {"assumed four lanes",
          "This works only where a vector holds four doubles. Other CPUs "
          "hold two or eight: write `lanes` wherever you mean the width.",
          variants};
}

}  // namespace lanefit::checker
