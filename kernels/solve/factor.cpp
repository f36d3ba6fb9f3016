// Two methods for an upper triangular R with RᵀR = ZᵀZ.
//
// The Cholesky factorization takes R from the Gram matrix ZᵀZ, much as one
// takes a square root. It is fast, and accurate where Z is well conditioned.
// Elsewhere a QR factorization works on Z itself, and finds its rank.

#include "solve/factor.hpp"

#include <algorithm>
#include <cmath>

#include "solve/pivoted_qr.hpp"

namespace lanefit {
namespace {

// Whether rounding error could explain the distance of any column from the
// span of those before it. R⁻¹ holds the combinations that come nearest, over
// that distance.
bool may_be_rank_deficient(const StandardizedData& data, const RFactor& r,
                           const std::vector<std::size_t>& columns) {
  std::vector<double> rounding(columns.size());
  for (std::size_t k = 0; k < columns.size(); ++k) {
    rounding[k] = data.estimate_rounding(columns[k]);
    double relative_error = 0.0;
    for (std::size_t i = 0; i <= k; ++i) {
      relative_error += std::abs(r.get_inverse(i, k)) * rounding[i];
    }
    if (safety_factor * relative_error >= 1) return true;
  }
  return false;
}

// Returns false where Z is too ill conditioned.
bool try_cholesky(const StandardizedData& data,
                  const std::vector<std::size_t>& varying,
                  double max_condition, Factorization& factor) {
  auto r = compute_normalized_cholesky(data.gram, varying);
  if (!r || !(r->condition() < max_condition) ||
      may_be_rank_deficient(data, *r, varying)) {
    return false;
  }
  for (const std::size_t j : varying) {
    factor.target.push_back(data.gram(data.x.cols, j) / data.get_norm(j));
  }
  r->solve_transposed_in_place(factor.target);  // Qᵀy = R⁻ᵀZᵀy
  factor.basis = varying;
  factor.r = std::move(*r);
  factor.by_cholesky = true;
  return true;
}

}  // namespace

Factorization factorize_features(const StandardizedData& data,
                                 double max_condition) {
  Factorization factor;
  std::vector<std::size_t> varying;
  for (std::size_t j = 0; j < data.x.cols; ++j) {
    (data.is_constant(j) ? factor.constant : varying).push_back(j);
  }
  if (varying.empty()) return factor;
  if (!data.is_tall() ||
      !try_cholesky(data, varying, max_condition, factor)) {
    factorize_pivoted_qr(data, std::move(varying), factor);
  }
  return factor;
}

Matrix expand_r_factor(const Factorization& factor) {
  const std::size_t rank = factor.basis.size();
  Matrix t(rank, rank + factor.dependent.size() + factor.constant.size(),
           0.0);
  for (std::size_t i = 0; i < rank; ++i) {
    for (std::size_t k = i; k < rank; ++k) {
      t(i, factor.basis[k]) = factor.r(i, k);
    }
    for (std::size_t d = 0; d < factor.dependent.size(); ++d) {
      for (std::size_t k = i; k < rank; ++k) {
        t(i, factor.dependent[d]) +=
            factor.r(i, k) * factor.coefficients(d, k);
      }
    }
  }
  return t;
}

std::vector<Dependency> list_dependencies(const Factorization& factor) {
  std::vector<Dependency> list;
  list.reserve(factor.constant.size() + factor.dependent.size());
  for (const std::size_t j : factor.constant) {
    list.push_back({.column = j});
  }
  for (std::size_t k = 0; k < factor.dependent.size(); ++k) {
    Dependency dependency{.column = factor.dependent[k]};
    for (std::size_t i = 0; i < factor.basis.size(); ++i) {
      if (factor.coefficients(k, i) != 0)
        dependency.on.push_back(factor.basis[i]);
    }
    std::sort(dependency.on.begin(), dependency.on.end());
    list.push_back(std::move(dependency));
  }
  std::sort(list.begin(), list.end(),
            [](const auto& a, const auto& b) { return a.column < b.column; });
  return list;
}

}  // namespace lanefit
