#include "tools/fit/workflow/powers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "tools/fit/table/message.hpp"

namespace lanefit::workflow {
namespace {

using table::quote_text;

// How far the reported weights may predict from the model, over the target's
// σ.
constexpr double max_model_error = 1e-4;

// The most that Σ|wₖ·xᵏ| reaches over the rows.
double sum_term_magnitudes(const Input& input, Values w) {
  const double x = input.is_category()
                       ? 1.0
                       : std::max(-input.summary.min, input.summary.max);
  double terms = 0.0;
  for (std::size_t k = input.features; k-- > 0;)
    terms = (terms + std::abs(w[input.first_feature + k])) * x;
  return terms;
}

// Empty if the plain powers overflow, or are too alike to leave six digits.
std::optional<Uncertainty> refit_on_plain_powers(const Problem& problem,
                                                 std::size_t rank) {
  Matrix x(problem.data.x.view());
  for (const Input& input : problem.design.inputs) {
    for (std::size_t i = 0; input.is_curve() && i < x.rows(); ++i) {
      const auto powers =
          x.row(i).subspan(input.first_feature, input.features);
      for (std::size_t k = 1; k < powers.size(); ++k) {
        powers[k] = powers[k - 1] * powers[0];
      }
      if (std::isinf(powers.back())) return std::nullopt;
    }
  }
  Uncertainty plain = uncertainty(x, problem.data.y);
  // Rounding errors of 1e-16 grow by the square root of the inflation.
  const auto is_too_inflated = [](std::optional<double> inflation) {
    return inflation > 1e20;
  };
  if (plain.fit.rank != rank ||
      std::any_of(plain.variance_inflation.begin(),
                  plain.variance_inflation.end(), is_too_inflated)) {
    return std::nullopt;
  }
  return plain;
}

}  // namespace

// A column has more distinct values than powers, so its powers are truly
// independent. If they do not seem so, rounding has corrupted the fit.
void check_powers_differ(const Design& design, const LeastSquares& exact) {
  for (const Input& input : design.inputs) {
    if (input.is_category()) continue;
    const auto is_own_power = [&](std::size_t j) {
      return input.first_feature <= j &&
             j < input.first_feature + input.features;
    };
    for (const auto& [column, on] : exact.dependencies) {
      if (!on.empty() && is_own_power(column) &&
          std::all_of(on.begin(), on.end(), is_own_power)) {
        throw table::InputError(fmt::format(
            "most values of {} are so close together, beside the rest, that "
            "a double cannot tell its powers apart. Lower --degree, or fit "
            "its logarithm.",
            quote_text(input.column.name)));
      }
    }
  }
}

// Plain powers of a column far from zero are huge terms that nearly cancel.
bool check_plain_powers(const Design& design, const Model& model,
                        double target_deviation, Warnings& warnings) {
  bool any_cancel = false;
  for (const Input& input : design.inputs) {
    const double rounding = sum_term_magnitudes(input, model.w) *
                            std::numeric_limits<double>::epsilon();
    if (!input.is_curve() || rounding <= max_model_error * target_deviation)
      continue;
    any_cancel = true;
    warnings.push_back(fmt::format(
        "The terms for the plain powers of {} nearly cancel, so a prediction "
        "worked out from their weights loses digits. The report and "
        "--predict use powers of the distance from {} instead.",
        quote_text(input.column.name), input.center));
  }
  return any_cancel;
}

int count_digits_to_print(const Design& design, const Model& model,
                          double target_deviation) {
  double terms = std::abs(model.b);
  for (const Input& input : design.inputs)
    terms += sum_term_magnitudes(input, model.w);
  if (target_deviation == 0) return 6;
  // Rounding to d digits changes a term by up to 5·10⁻ᵈ of itself.
  const double digits =
      std::log10(terms / target_deviation * 5 / max_model_error);
  return static_cast<int>(std::clamp(std::ceil(digits), 6.0, 17.0));
}

Model convert_to_plain_powers(const Design& design, const Model& model) {
  Model plain = model;
  long double intercept = model.b;
  for (const Input& input : design.inputs) {
    if (!input.is_curve()) continue;
    const auto w =
        std::span(plain.w).subspan(input.first_feature, input.features);
    // Horner's rule on whole polynomials: add a weight, multiply by u. The
    // terms cancel heavily, hence long double. sum[k] goes with xᵏ.
    std::vector<long double> sum(w.size() + 1);
    for (std::size_t power = w.size(); power >= 1; --power) {
      if (power > 1) sum[0] += w[power - 1];
      for (std::size_t k = w.size() + 1; k-- > 0;) {
        sum[k] =
            ((k > 0 ? sum[k - 1] : 0) - input.center * sum[k]) / input.scale;
      }
    }
    intercept += sum[0];
    sum[1] += w[0];
    const bool has_top_power = w.back() != 0;
    std::copy(sum.begin() + 1, sum.end(), w.begin());
    const auto is_finite = [](double weight) {
      return std::isfinite(weight);
    };
    if (!std::all_of(w.begin(), w.end(), is_finite) ||
        !is_finite(static_cast<double>(intercept)) ||
        (has_top_power && !std::isnormal(w.back()))) {
      throw table::InputError(fmt::format(
          "the weights for the powers of {} are beyond the range of a "
          "double. Put it in units closer to 1, or lower --degree.",
          quote_text(input.column.name)));
    }
  }
  plain.b = static_cast<double>(intercept);
  return plain;
}

// Each plain weight mixes several fitted ones, whose errors are correlated,
// so their standard errors cannot be converted one by one.
WeightErrors compute_plain_power_errors(const Problem& problem,
                                        const Uncertainty& exact,
                                        Warnings& warnings) {
  const std::vector<Input>& inputs = problem.design.inputs;
  WeightErrors errors{exact.classical, exact.robust};
  if (exact.degrees_of_freedom == 0 ||
      std::none_of(inputs.begin(), inputs.end(),
                   [](const Input& input) { return input.is_curve(); })) {
    return errors;
  }
  if (const auto plain = refit_on_plain_powers(problem, exact.fit.rank)) {
    return {plain->classical, plain->robust};
  }

  warnings.emplace_back(
      "The plain powers are too alike for a double, so the intercept and all "
      "but the highest power of each column have no standard error.");
  for (StandardErrors* kind : {&errors.classical, &errors.robust}) {
    kind->b.reset();
    for (const Input& input : inputs) {
      if (!input.is_curve()) continue;
      const auto w =
          std::span(kind->w).subspan(input.first_feature, input.features);
      std::fill(w.begin(), w.end() - 1, std::nullopt);
      // The highest power mixes with no other, and only changes its unit.
      if (std::optional<double>& highest = w.back()) {
        highest = std::ldexp(
            *highest, -static_cast<int>(w.size()) * std::ilogb(input.scale));
      }
    }
  }
  return errors;
}

}  // namespace lanefit::workflow
