// Lesson 18's dot product variants: Σ a[i]·b[i] on floats, with decreasing
// rounding error. The variants do not check that the lengths are equal.
#pragma once

#include <array>
#include <span>

#include "lanefit/vectors.hpp"

namespace lanefit::variants {

using Floats = std::span<const float>;

// These three multiply and add as floats. Only the result is widened.
double dot_float_loop(Floats a, Floats b);
double dot_float_lanes(Floats a, Floats b);
double dot_float_kahan(Floats a, Floats b);

struct FloatVariant {
  const char* name;
  double (*dot)(Floats a, Floats b);
};

inline constexpr std::array<FloatVariant, 4> float_variants{{
    {"float loop", dot_float_loop},
    {"float lanes", dot_float_lanes},
    {"float Kahan", dot_float_kahan},
    {"library", dot_f32},
}};

// The dot product of doubles, as if computed in twice the precision and then
// rounded.
double dot_compensated(Values a, Values b);

}  // namespace lanefit::variants
