// The dot product and the update, written the way the formulas read.

#include "lanefit/plain.hpp"

namespace lanefit::plain {

double dot_hardcoded(Values w, Values x) {
  return w[0] * x[0] + w[1] * x[1] + w[2] * x[2] + w[3] * x[3];
}

// [dot-loop]
double dot(Values w, Values x) {
  double sum = 0.0;
  for (std::size_t j = 0; j < w.size(); ++j) {
    sum += w[j] * x[j];
  }
  return sum;
}
// [/dot-loop]

double dot_f32(std::span<const float> a, std::span<const float> b) {
  double sum = 0.0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += static_cast<double>(a[i]) * static_cast<double>(b[i]);
  }
  return sum;
}

// [update-loop]
void update(std::span<double> w, double alpha, Values dw) {
  for (std::size_t j = 0; j < w.size(); ++j) {
    w[j] -= alpha * dw[j];
  }
}
// [/update-loop]

}  // namespace lanefit::plain
