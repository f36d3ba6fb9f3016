#include "solve/reduced_cost.hpp"

#include <cmath>
#include <numeric>

#include "model/gradient.hpp"
#include "simd/kernels.hpp"
#include "solve/cholesky.hpp"

namespace lanefit {
namespace {

// data.compute_r_factor(), but from the Gram matrix, with no further pass,
// wherever every cost computed from it will still have about ten digits.
Matrix compute_r_factor_from_gram(const StandardizedData& data) {
  std::vector<std::size_t> all(data.x.cols + 1);
  std::iota(all.begin(), all.end(), std::size_t{0});
  const auto r = data.is_tall() ? compute_normalized_cholesky(data.gram, all)
                                : std::nullopt;
  // The target is one of the columns, so a nearly perfect fit fails this too.
  if (!r || !(r->condition() < max_ten_digit_condition))
    return data.compute_r_factor();

  Matrix r_factor(all.size(), all.size());
  for (const std::size_t i : all) {
    for (const std::size_t j : all) {
      r_factor(i, j) = (*r)(i, j) * data.get_norm(j);
    }
  }
  return r_factor;
}

}  // namespace

ReducedCost::ReducedCost(const StandardizedData& data)
    : x(data.x.cols + 1, data.x.cols),
      y(x.rows()),
      mean_x(x.cols()),
      mean_y(data.get_mean(x.cols())) {
  const std::size_t n = x.cols();
  const Matrix r = compute_r_factor_from_gram(data);
  // So that a mean over n+1 rows equals the mean over m.
  const double shrink = std::sqrt(static_cast<double>(n + 1) /
                                  static_cast<double>(data.x.rows));
  for (std::size_t i = 0; i <= n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      x(i, j) = r(i, j) * shrink / data.scale[j];
    }
    y[i] = r(i, n) * shrink / data.scale[n];
  }
  for (std::size_t j = 0; j < n; ++j) {
    mean_x[j] = data.get_mean(j);
  }
}

void ReducedCost::compute_gradient(const Model& model, Gradient& g) const {
  const std::size_t n = x.cols();
  compute_gradient_into(x, y, model.w, 0.0, g);  // the centered part
  const double mean_error =
      simd::dot(mean_x.data(), model.w.data(), n) + model.b - mean_y;
  simd::axpy(mean_error, mean_x.data(), g.dw.data(), n);
  g.db = mean_error;
  g.cost += mean_error * mean_error / 2;
}

}  // namespace lanefit
