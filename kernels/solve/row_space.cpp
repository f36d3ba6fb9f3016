#include "solve/row_space.hpp"

#include <cmath>
#include <limits>

#include "lanefit/vectors.hpp"
#include "runtime/checks.hpp"
#include "solve/pivoted_qr.hpp"

namespace lanefit {

RowSpace::RowSpace(FitState&& fitted)
    : data_(std::move(fitted.data)), factor_(std::move(fitted.factor)) {
  data_.gram = Matrix();
}

std::optional<double> RowSpace::operator()(Values features) const {
  require_same_length("compute_leverage", features.size(), data_.x.cols);
  std::vector<double> z(features.size());
  for (std::size_t j = 0; j < z.size(); ++j) {
    z[j] =
        (features[j] * data_.scale[j] - data_.center[j]) - data_.remainder[j];
  }
  std::vector<double> coordinates;
  coordinates.reserve(factor_.basis.size());
  for (const std::size_t j : factor_.basis) {
    coordinates.push_back(z[j] / data_.get_norm(j));
  }
  factor_.r.solve_transposed_in_place(coordinates);
  const double squares = dot(coordinates, coordinates);
  if (!satisfies_dependencies(z, std::sqrt(squares))) return std::nullopt;
  return squares +
         (data_.centered ? 1 / static_cast<double>(data_.x.rows) : 0.0);
}

// `z` is the row, centered and scaled. Each dependency is known only to the
// tolerance at which the factorization accepted it, and that error grows with
// the row's distance from the center.
bool RowSpace::satisfies_dependencies(Values z,
                                      double coordinate_norm) const {
  constexpr double epsilon = std::numeric_limits<double>::epsilon();
  for (const std::size_t j : factor_.constant) {
    const double rounding = epsilon * std::abs(data_.center[j]);
    if (std::abs(z[j]) > data_.get_norm(j) + safety_factor * rounding)
      return false;
  }
  if (factor_.dependent.empty()) return true;

  std::vector<double> basis_values, basis_rounding;
  double magnification = 1 + coordinate_norm;
  for (std::size_t k = 0; k < factor_.basis.size(); ++k) {
    const std::size_t j = factor_.basis[k];
    basis_values.push_back(z[j] / data_.get_norm(j));
    basis_rounding.push_back(data_.estimate_rounding(j));
    magnification += std::abs(basis_values[k]) * factor_.r.sensitivity()[k];
  }
  for (std::size_t d = 0; d < factor_.dependent.size(); ++d) {
    const std::size_t j = factor_.dependent[d];
    double violation = z[j] / data_.get_norm(j),
           rounding = data_.estimate_rounding(j);
    for (std::size_t k = 0; k < basis_values.size(); ++k) {
      violation -= factor_.coefficients(d, k) * basis_values[k];
      rounding += std::abs(factor_.coefficients(d, k)) * basis_rounding[k];
    }
    const double tolerance =
        safety_factor * rounding + estimate_summation_error(data_.x.rows);
    if (std::abs(violation) > tolerance * magnification) return false;
  }
  return true;
}

}  // namespace lanefit
