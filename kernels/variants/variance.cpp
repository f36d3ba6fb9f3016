#include "variants/variance.hpp"

#include "lanefit/statistics.hpp"

namespace lanefit::variants {

double compute_variance_one_pass(Values x) {
  const auto m = static_cast<double>(x.size());
  // [variant-variance-one-pass]
  double sum = 0, squares = 0;
  for (const double value : x) {
    sum += value;
    squares += value * value;
  }
  const double mean = sum / m;
  return squares / m - mean * mean;
  // [/variant-variance-one-pass]
}

double compute_variance_two_passes(Values x) {
  const auto m = static_cast<double>(x.size());
  // [variant-variance-two-passes]
  double sum = 0, squares = 0;
  for (const double value : x) {
    sum += value;
  }
  const double mean = sum / m;
  for (const double value : x) {
    const double d = value - mean;
    squares += d * d;
  }
  return squares / m;
  // [/variant-variance-two-passes]
}

double compute_variance_shifted(Values x) {
  const auto m = static_cast<double>(x.size());
  // [variant-variance-shifted]
  const double c = x[0];  // an estimate of the mean
  double sum = 0, squares = 0;
  for (const double value : x) {
    const double d = value - c;
    sum += d;
    squares += d * d;
  }
  const double shift = sum / m;  // the mean minus c
  return squares / m - shift * shift;
  // [/variant-variance-shifted]
}

double compute_variance_by_summarize(Values x) {
  const double deviation = summarize(x).deviation;
  return deviation * deviation;
}

}  // namespace lanefit::variants
