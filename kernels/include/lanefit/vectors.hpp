// Operations on whole vectors. Unequal lengths throw std::invalid_argument.
#pragma once

#include <span>

#include "lanefit/matrix.hpp"

namespace lanefit {

namespace detail {
double dispatch_dot(Values a, Values b);
}

// Σ a[i]·b[i]
inline double dot(Values a, Values b) {
  const std::size_t n = a.size();
  if (n > 16 || n != b.size()) return detail::dispatch_dot(a, b);
  // For short vectors, dispatch to a SIMD kernel costs more than the loop.
  double even = n % 2 == 1 ? a[n - 1] * b[n - 1] : 0.0, odd = 0.0;
  for (std::size_t i = 0; i + 2 <= n; i += 2) {
    even += a[i] * b[i];
    odd += a[i + 1] * b[i + 1];
  }
  return even + odd;
}

// The same on floats, multiplied and summed as doubles: half the bytes to
// read, and sums as accurate as `dot`'s.
double dot_f32(std::span<const float> a, std::span<const float> b);

// w −= alpha·dw, one step of gradient descent.
void update(std::span<double> w, double alpha, Values dw);

}  // namespace lanefit
