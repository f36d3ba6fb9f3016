// Lesson 18's variance variants: the variance of one or more values, by
// formulas that agree in algebra and differ in rounding.
#pragma once

#include <array>

#include "lanefit/matrix.hpp"

namespace lanefit::variants {

double compute_variance_one_pass(Values x);
double compute_variance_two_passes(Values x);
double compute_variance_shifted(Values x);
double compute_variance_by_summarize(Values x);

struct VarianceVariant {
  const char* name;
  double (*variance)(Values x);
};

inline constexpr std::array<VarianceVariant, 4> variance_variants{{
    {"one pass", compute_variance_one_pass},
    {"two passes", compute_variance_two_passes},
    {"shifted", compute_variance_shifted},
    {"library", compute_variance_by_summarize},
}};

}  // namespace lanefit::variants
