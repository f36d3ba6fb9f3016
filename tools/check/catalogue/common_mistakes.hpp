// Mistakes that several exercises share, and ways to describe a mistake.
#pragma once

#include <array>

#include "tools/check/catalogue/catalogue.hpp"

namespace lanefit::checker {

// Most mistakes are the reference formula with a changed input or result.
// This is `formula`, applied to a copy of the input that `edit` has changed.
Formula edit_input(const std::function<void(Input&)>& edit,
                   const Formula& formula);

// `formula`, with its result changed by `edit`.
Formula edit_result(const std::function<void(Numbers&, const Input&)>& edit,
                    const Formula& formula);

// `formula`, with every value multiplied by factor·m^m_exponent.
Formula scale_result(double factor, int m_exponent, const Formula& formula);

inline double count_examples(const Input& input) {
  return static_cast<double>(input["y"].size());
}

Numbers compute_reference_gradient(const Input& input);

// Σ terms / count, as a learner's variables might compute it.
enum class SumType { as_double, as_int, as_int_with_int_division };
inline constexpr std::array sum_types{SumType::as_double, SumType::as_int,
                                      SumType::as_int_with_int_division};
double divide_sum(const Numbers& terms, size_t count, SumType sum_type);

Mistake make_int_sum_mistake(const std::vector<Formula>& variants);
Mistake make_int_abs_mistake(const Formula& variant);
Mistake make_shadowing_mistake(const Formula& variant);
Mistake make_missing_b_mistake(const Formula& reference);
Mistake make_missing_mean_mistake();  // a gradient's 1/m
Mistake make_one_based_mistake(const std::vector<Formula>& variants);
Mistake make_four_lanes_mistake(const std::vector<Formula>& variants);

}  // namespace lanefit::checker
