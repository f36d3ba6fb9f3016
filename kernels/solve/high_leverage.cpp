// Fit a target that is 1 on row i and 0 elsewhere. Its residuals r are column
// i of I − H, where H is the hat matrix, and since I − H is a projection,
//
//   1 − hᵢ = r·r        eᵢ = r·e
//
// Neither subtracts. And the rounding errors of r and of e both lie in the
// span of the features, to which the true r and e are orthogonal.

#include "solve/high_leverage.hpp"

#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "lanefit/vectors.hpp"
#include "simd/kernels.hpp"
#include "solve/refine.hpp"

namespace lanefit {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

// For each row, whether some column differs from its other values only there,
// as for a label that occurs once. Such a row has a leverage of exactly 1.
std::vector<bool> find_rows_with_own_column(const StandardizedData& data) {
  const MatrixView x = data.x;
  std::vector<double> common(x.cols);  // of the first three rows
  for (std::size_t j = 0; j < x.cols && data.centered && x.rows > 2; ++j) {
    common[j] = x(0, j) == x(1, j) ? x(0, j) : x(2, j);
  }
  std::vector<std::size_t> counts(x.cols), last_rows(x.cols);
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < x.cols; ++j) {
      if (x(i, j) == common[j]) continue;
      ++counts[j];
      last_rows[j] = i;
    }
  }
  std::vector<bool> has_own_column(x.rows);
  for (std::size_t j = 0; j < x.cols; ++j) {
    if (counts[j] == 1) has_own_column[last_rows[j]] = true;
  }
  return has_own_column;
}

// The norm that rounding the other rows' values to doubles could give r.
double estimate_rounding(const StandardizedData& data,
                         const HighLeverageRow& row) {
  double squares = 0.0;
  for (std::size_t i = 0; i < data.x.rows; ++i) {
    double terms = std::abs(row.influence.b);
    for (std::size_t j = 0; j < data.x.cols; ++j) {
      terms += std::abs(row.influence.w[j] * data.scale[j] * data.x(i, j));
    }
    if (i != row.index) squares += terms * terms;
  }
  return epsilon * std::sqrt(squares);
}

// Each iteration fits the residuals of the last, and gains ten digits or
// more. `probe` is the fit's data, with a target of unit scale. Returns r, or
// nothing if it is only rounding error.
std::optional<std::vector<double>> fit_unit_vector(
    StandardizedData& probe, const Factorization& factor,
    HighLeverageRow& row) {
  std::vector<double> r(probe.x.rows);
  r[row.index] = 1.0;
  row.influence.w.resize(probe.x.cols);
  double squares = 1.0, rounding = 0.0;
  for (int iteration = 0; iteration < 8; ++iteration) {
    probe.y = r;
    Model step{.w = std::vector<double>(probe.x.cols)};
    refine_model(probe, factor, {}, step, 1);
    r = compute_exact_residuals(probe, step);
    simd::axpy(1.0, step.w, row.influence.w);
    row.influence.b += step.b;
    const double previous_squares = std::exchange(squares, dot(r, r));
    if (iteration < 2) rounding = estimate_rounding(probe, row);
    // The residuals themselves are good to about ε².
    if (std::sqrt(squares) <= safety_factor * (rounding + epsilon * epsilon))
      return std::nullopt;
    if (squares > 0.999 * previous_squares) break;
  }
  row.one_minus_leverage = squares;
  return r;
}

}  // namespace

std::vector<std::size_t> find_indices(Values values, double value) {
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == value) indices.push_back(i);
  }
  return indices;
}

std::vector<HighLeverageRow> resolve_high_leverage(
    FitState& fitted, const std::vector<std::size_t>& candidates) {
  if (candidates.empty() || fitted.get_degrees_of_freedom() == 0) return {};
  const std::vector<bool> has_own_column =
      find_rows_with_own_column(fitted.data);
  StandardizedData probe = fitted.data;
  probe.scale.back() = 1.0;
  std::vector<HighLeverageRow> rows;
  std::vector<double> errors;
  for (const std::size_t i : candidates) {
    if (has_own_column[i]) continue;
    HighLeverageRow row{.index = i};
    const auto r = fit_unit_vector(probe, fitted.factor, row);
    if (!r) continue;
    errors.push_back(dot(*r, fitted.errors));
    rows.push_back(std::move(row));
  }
  for (std::size_t k = 0; k < rows.size(); ++k) {
    fitted.errors[rows[k].index] = errors[k];
  }
  return rows;
}

}  // namespace lanefit
