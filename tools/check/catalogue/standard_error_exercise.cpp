// The standard error of a line's weight.

#include <cmath>
#include <optional>

#include "lanefit/plain.hpp"
#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

// The standard error is √(Σe² / (m − 2)) / √Σ(x − μ)². Each mistake changes
// some of these parameters.
struct ErrorFormula {
  double parameter_count = 2;  // subtracted from m
  double variance_exponent = 0.5;
  double sxx_exponent = 0.5;
  bool is_centered = true;
  // If set, Σ(x − μ)² is divided by m minus this.
  std::optional<double> sxx_correction;

  Numbers operator()(const Input& in) const {
    const MatrixView x{in["x"].data(), in["x"].size(), 1};
    const double m = count_examples(in);
    const double variance = 2 * m * plain::cost(x, in["y"], in.get_model()) /
                            (m - parameter_count);
    double sxx = is_centered
                     ? m * std::pow(plain::summarize(x, 0).deviation, 2)
                     : plain::dot(in["x"], in["x"]);
    if (sxx_correction) sxx /= m - *sxx_correction;
    return {std::pow(variance, variance_exponent) /
            std::pow(sxx, sxx_exponent)};
  }
};

Input make_fitted_input(const Argument& x, const Argument& y) {
  const size_t m = x.values.size();
  const ColumnSummary x_summary =
      plain::summarize({x.values.data(), m, 1}, 0);
  const double mean_y = plain::summarize({y.values.data(), m, 1}, 0).mean;
  const double covariance =
      plain::dot(x.values, y.values) / static_cast<double>(m) -
      x_summary.mean * mean_y;
  const double w = covariance / std::pow(x_summary.deviation, 2);
  return {{x, y, make_scalar("w", w),
           make_scalar("b", mean_y - w * x_summary.mean)}};
}

Inputs make_standard_error_inputs(size_t /*lanes*/) {
  SampleGenerator samples;
  const Argument x = samples.make_list("x", 15);
  const Argument long_x = samples.make_list("x", large_size);
  return {make_fitted_input({"x", {0, 0, 2, 2}}, {"y", {1, 3, 6, 8}}),
          make_fitted_input({"x", {-1, 0, 4}}, {"y", {2, 6, 7}}),
          make_fitted_input({"x", {-1, 0, 4}}, {"y", {-2, -6, -7}}),
          make_fitted_input(x, samples.make_list("y", 15)),
          mark_large(
              make_fitted_input(long_x, samples.make_list("y", large_size)))};
}

}  // namespace

Exercise make_standard_error_exercise() {
  return {
      .name = "16_standard_error",
      .function = "standard_error",
      .hint =
          "Find μ in one loop. In a second, add up e² and (x − μ)². Divide "
          "the first sum by m − 2 and by the second, and take the root.",
      .takeaway =
          "More noise raises the standard error. More rows, or a wider range "
          "of x, lower it.",
      .make_inputs = make_standard_error_inputs,
      .reference = ErrorFormula{},
      .mistakes = {
          {"miscounted the spare rows",
           "w and b each use up a degree of freedom, so divide Σe² by m − 2. "
           "Dividing by more understates the standard error.",
           {ErrorFormula{.parameter_count = 0},
            ErrorFormula{.parameter_count = 1}}},
          {"forgot a square root",
           "Both sums are of squares, so both belong under the root.",
           {ErrorFormula{.variance_exponent = 1, .sxx_exponent = 1},
            ErrorFormula{.variance_exponent = 1},
            ErrorFormula{.sxx_exponent = 1}}},
          {"forgot to subtract the mean",
           "A line is determined by how far the x's are from each other, "
           "and not from 0. Sum (x − μ)².",
           {ErrorFormula{.is_centered = false}}},
          {"averaged the spread",
           "Σ(x − μ)² is a sum, and not a variance. It grows with m, which "
           "is why more rows lower the standard error.",
           {ErrorFormula{.sxx_correction = 0},
            ErrorFormula{.sxx_correction = 1}}},
          {"returned the noise",
           "This is s, the scatter of y about the line. For the scatter of "
           "w, divide it by √Σ(x − μ)².",
           {ErrorFormula{.sxx_exponent = 0}}},
          make_missing_b_mistake(ErrorFormula{})}};
}

}  // namespace lanefit::checker
