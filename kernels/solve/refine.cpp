#include "solve/refine.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lanefit/vectors.hpp"
#include "runtime/blocks.hpp"
#include "runtime/memory.hpp"

namespace lanefit {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

void append_rows(Matrix& matrix, const Matrix& rows) {
  const std::size_t first = matrix.rows();
  matrix.reshape(first + rows.rows(), matrix.cols());
  std::ranges::copy(rows.values(), matrix.row(first).begin());
}

// A model, moved to a center that can be subtracted without rounding. That is
// the mean, where every value is within a factor of two of it, and else zero.
class CenteredModel {
 public:
  CenteredModel(const StandardizedData& data, const Model& model)
      : data_(data), center_(data.x.cols) {
    std::vector<double> terms{model.b};  // of b + w·center
    for (std::size_t j = 0; j < center_.size(); ++j) {
      if (std::abs(data.center[j]) <= 4 * data.get_norm(j)) continue;
      center_[j] = data.center[j];
      const double product = model.w[j] * center_[j];
      terms.insert(terms.end(),
                   {product, std::fma(model.w[j], center_[j], -product)});
    }
    const double high = simd::compute_compensated_sum(terms);
    terms.push_back(-high);
    // Each rms is under 2, and no value is further than 5 column norms from
    // its center.
    const double max_abs_z = 10 * std::sqrt(static_cast<double>(data.x.rows));
    model_ = {model.w.data(), high, simd::compute_compensated_sum(terms),
              max_abs_z};
  }

  // Σ(xⱼ − μⱼ)·r for each feature, and then Σr.
  std::vector<double> compute_residual_sums() const {
    const std::size_t n = data_.x.cols;
    // Adding the blocks' double-doubles as doubles would round them, so their
    // rows are stacked, and each column then gets one compensated sum.
    const Matrix partials = make_blocks().reduce(
        [&](Block block) { return compute_block(block, nullptr); },
        append_rows);
    std::vector<double> sums(n + 1), terms(partials.rows());
    for (std::size_t j = 0; j <= n; ++j) {
      for (std::size_t k = 0; k < terms.size(); ++k) {
        terms[k] = partials(k, j);
      }
      sums[j] = simd::compute_compensated_sum(terms);
    }
    for (std::size_t j = 0; j < n; ++j) {
      sums[j] -=
          ((data_.center[j] - center_[j]) + data_.remainder[j]) * sums[n];
    }
    return sums;
  }

  std::vector<double> compute_residuals() const {
    std::vector<double> r = make_zeros(data_.x.rows);
    make_blocks().for_each_block(
        [&](Block block) { compute_block(block, &r[block.first]); });
    return r;
  }

 private:
  Blocks make_blocks() const {
    return {data_.x.rows, data_.x.cols + 1, data_.is_tall() ? 4096U : 64U};
  }

  Matrix compute_block(Block block, double* residuals) const {
    return simd::compute_residual_sums(
        data_.x.slice(block.first, block.rows), &data_.y[block.first],
        {data_.scale.data(), center_.data()}, model_, residuals);
  }

  const StandardizedData& data_;
  std::vector<double> center_;
  simd::ExactModel model_{};
};

// Solving with an inexact R factor perturbs each weight by `error` times its
// sensitivity, in units where the columns have norm 1. Is that within the
// relative `tolerance` of every weight, and of the intercept?
bool is_within_tolerance(double tolerance, double error,
                         double intercept_error, const StandardizedData& data,
                         const Factorization& factor, const Model& model) {
  for (std::size_t k = 0; k < factor.basis.size(); ++k) {
    const std::size_t j = factor.basis[k];
    const double weight_error =
        error * factor.r.sensitivity()[k] / data.get_norm(j);
    if (!(weight_error <= tolerance * std::abs(model.w[j]))) return false;
    intercept_error += weight_error * std::abs(data.center[j]);
  }
  return !data.centered || intercept_error <= tolerance * std::abs(model.b);
}

}  // namespace

// An iteration of refinement then takes only tens of microseconds.
bool is_cheap_to_refine(const StandardizedData& data) {
  return data.x.values().size() <= 50'000;
}

bool is_accurate_unrefined(const StandardizedData& data,
                           const Factorization& factor, const Model& model) {
  if (!factor.by_cholesky) return false;
  // The rounding of the Gram matrix, times the weights and the target.
  const std::size_t n = data.x.cols;
  double squares = data.get_norm(n) * data.get_norm(n);
  double terms_of_b = std::abs(data.center[n]);
  for (const std::size_t j : factor.basis) {
    squares += std::pow(model.w[j] * data.get_norm(j), 2);
    terms_of_b += std::abs(model.w[j] * data.center[j]);
  }
  const double error = data.gram_error * std::sqrt(squares);
  // The means are sums too, and b = ȳ − w·μ rounds once more.
  const double intercept_error =
      error / std::sqrt(static_cast<double>(data.x.rows)) +
      2 * epsilon * terms_of_b;
  return is_within_tolerance(1e-12, error * factor.r.condition(),
                             intercept_error, data, factor, model);
}

void refine_model(const StandardizedData& data, const Factorization& factor,
                  const LeastNormMap& minimize_norm, Model& model,
                  int max_iterations) {
  const std::size_t rank = factor.basis.size();
  double previous_step_norm = std::numeric_limits<double>::infinity();
  for (int iteration = 0; iteration < max_iterations; ++iteration) {
    std::vector<double> sums =
        CenteredModel(data, model).compute_residual_sums();
    std::vector<double> step(rank);
    for (std::size_t k = 0; k < rank; ++k) {
      step[k] = sums[factor.basis[k]] / data.get_norm(factor.basis[k]);
    }
    factor.r.solve_transposed_in_place(step);
    const double step_norm =
        std::sqrt(dot(step, step));  // the change in the fitted values
    if (!(step_norm < 2 * previous_step_norm)) return;
    previous_step_norm = step_norm;
    factor.r.solve_in_place(step);

    double intercept_step = sums.back() / static_cast<double>(data.x.rows);
    std::vector<double> correction = std::move(sums);  // reuses its memory
    correction.assign(data.x.cols, 0.0);
    for (std::size_t k = 0; k < rank; ++k) {
      correction[factor.basis[k]] = step[k] / data.get_norm(factor.basis[k]);
    }
    if (minimize_norm) minimize_norm(correction);
    for (std::size_t j = 0; j < data.x.cols; ++j) {
      model.w[j] += correction[j];
      intercept_step -= correction[j] * data.center[j];
    }
    if (data.centered) model.b += intercept_step;

    // The correction has rounding error too, as the first solution had.
    const double error =
        16 * epsilon * std::sqrt(dot(step, step)) * factor.r.condition();
    if (is_within_tolerance(is_cheap_to_refine(data) ? epsilon : 1e-13, error,
                            0.0, data, factor, model))
      return;
  }
}

std::vector<double> compute_exact_residuals(const StandardizedData& data,
                                            const Model& model) {
  return CenteredModel(data, model).compute_residuals();
}

}  // namespace lanefit
