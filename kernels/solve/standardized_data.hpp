// The data as the solvers see it: the n features and then the target, each
// centered and brought to about unit size. Nothing is copied; the kernels
// convert values as they read them.
#pragma once

#include <vector>

#include "lanefit/matrix.hpp"
#include "lanefit/model.hpp"
#include "simd/algebra.hpp"

namespace lanefit {

struct StandardizedData {
  // Takes one pass over tall data. Without `centered`, the columns are only
  // scaled.
  StandardizedData(const char* caller, MatrixView features, Values target,
                   bool centered = true);

  simd::ColumnTransform get_transform() const {
    return {scale.data(), center.data(), remainder.data()};
  }
  bool is_tall() const { return x.rows > x.cols; }

  // Z, the m×(n+1) matrix of converted values, one at a time.
  double get_feature(std::size_t i, std::size_t j) const {
    return (x(i, j) * scale[j] - center[j]) - remainder[j];
  }
  double get_value(std::size_t i, std::size_t j) const {
    return j < x.cols ? get_feature(i, j)
                      : (y[i] * scale[j] - center[j]) - remainder[j];
  }
  double get_norm(std::size_t j) const;  // of Z's column j
  // The fraction of that norm which storing the values as doubles could
  // explain. An offset makes it larger.
  double estimate_rounding(std::size_t j) const;
  bool is_constant(std::size_t j) const;

  // In the original units, if the data are centered.
  double get_mean(std::size_t j) const { return center[j] / scale[j]; }
  double get_deviation(std::size_t j) const { return rms[j] / scale[j]; }

  // Given weights of the scaled columns, the model that passes through the
  // means.
  Model fit_intercept(std::vector<double> w) const;
  // A weight of scaled column j, or its error, in the original units.
  double unscale_weight(double weight, std::size_t j) const;

  // The (n+1)-square R factor with RᵀR = ZᵀZ. It takes another, slower pass,
  // but keeps the digits that the Gram matrix loses by squaring.
  Matrix compute_r_factor() const;

  const char* caller;  // the public function, for its error messages
  MatrixView x;
  Values y;
  bool centered;
  std::vector<double> scale;      // powers of two, so scaling is exact
  std::vector<double> center;     // the mean, scaled and rounded
  std::vector<double> remainder;  // the rounding error of center
  std::vector<double> rms;        // the root mean square of Z's columns

  // ZᵀZ, up to the diagonal; only of tall data. Entry (j, k) has an error of
  // at most about gram_error·get_norm(j)·get_norm(k).
  Matrix gram;
  double gram_error = 0.0;

 private:
  void estimate_centers();
  void set_transform_from_summaries();
  bool try_compute_gram();
};

// A norm is significant only if it is this many times its own rounding error.
inline constexpr double safety_factor = 8;

}  // namespace lanefit
