// Lesson 15's variants: Σ a[i]·b[i], from the plain loop to the library's
// kernel. The variants do not check that the lengths are equal.
#pragma once

#include <array>

#include "lanefit/matrix.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"

namespace lanefit::variants {

// Each is named for its accumulators, the vectors of partial sums.
double dot_1(Values a, Values b);
double dot_2(Values a, Values b);
double dot_4(Values a, Values b);
double dot_8(Values a, Values b);

// Lesson 16: the library's kernel on an equal partition for each thread,
// however small.
double dot_always_threaded(Values a, Values b);

// Lesson 23: the plain loop under `#pragma omp simd`.
double dot_pragma(Values a, Values b);

struct DotVariant {
  const char* name;
  double (*dot)(Values a, Values b);
};

inline constexpr std::array<DotVariant, 6> dot_variants{{
    {"loop", plain::dot},
    {"1 accumulator", dot_1},
    {"2 accumulators", dot_2},
    {"4 accumulators", dot_4},
    {"8 accumulators", dot_8},
    {"library", lanefit::dot},
}};

}  // namespace lanefit::variants
