#include "solve/wide.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "runtime/blocks.hpp"
#include "simd/kernels.hpp"
#include "solve/refine.hpp"

namespace lanefit {
namespace {

// The norm is that of the user's own units, so the columns must keep their
// relative sizes. These factors undo their scales, but for one that they
// share. A constant column gets 0, and so no weight.
std::vector<double> compute_relative_scales(const StandardizedData& data) {
  double min_scale = std::numeric_limits<double>::max();
  std::vector<double> scales(data.x.cols);
  for (std::size_t j = 0; j < scales.size(); ++j) {
    scales[j] = data.is_constant(j) ? 0.0 : 1.0;
    if (scales[j] > 0) min_scale = std::min(min_scale, data.scale[j]);
  }
  for (std::size_t j = 0; j < scales.size(); ++j) {
    if (scales[j] > 0) scales[j] = min_scale / data.scale[j];
  }
  return scales;
}

// ZZᵀ is the Gram matrix of Zᵀ, so turn the features into the rows of a
// panel.
Matrix compute_row_gram(const StandardizedData& data, Values scales) {
  constexpr std::size_t panel_rows = simd::gram_panel_rows;
  const std::size_t m = data.x.rows, width = simd::get_padded_size(m);
  const Blocks blocks(scales.size(), m, 4 * m + 512);
  const auto compute_block_gram = [&](Block block) {
    Matrix panel(panel_rows, width, 0.0), gram(width, width, 0.0);
    const std::size_t end = block.first + block.rows;
    for (std::size_t first = block.first; first < end; first += panel_rows) {
      const std::size_t count = std::min(panel_rows, end - first);
      for (std::size_t i = 0; i < m; ++i) {
        for (std::size_t k = 0; k < count; ++k) {
          panel(k, i) = data.get_feature(i, first + k) * scales[first + k];
        }
      }
      simd::add_panel_gram(panel.view().slice(0, count), m, gram);
    }
    return gram;
  };
  return blocks.reduce(compute_block_gram,
                       [](Matrix& merged, const Matrix& partial) {
                         simd::axpy(1.0, partial.values(), merged.values());
                       });
}

// w += Zᵀα, as weights of the scaled columns.
void add_rows(const StandardizedData& data, Values scales, Values alpha,
              Model& model) {
  std::vector<double> sums(scales.size());
  Blocks(scales.size(), alpha.size(), 512).for_each_block([&](Block block) {
    for (std::size_t i = 0; i < alpha.size(); ++i) {
      for (std::size_t j = block.first; j < block.first + block.rows; ++j) {
        sums[j] += alpha[i] * data.get_feature(i, j);
      }
    }
  });
  for (std::size_t j = 0; j < scales.size(); ++j) {
    const double step = sums[j] * scales[j] * scales[j];
    model.w[j] += step;
    model.b -= step * data.center[j];
  }
}

}  // namespace

std::optional<Model> fit_wide(const StandardizedData& data) {
  const std::size_t m = data.x.rows, n = data.x.cols;
  const std::vector<double> scales = compute_relative_scales(data);
  Matrix gram = compute_row_gram(data, scales);

  // Centered rows add up to zero, so ZZᵀ is singular. A constant added to
  // every entry makes it invertible, and changes no α for a centered y.
  double trace = 0.0, rounding = 0.0;
  for (std::size_t j = 0; j < n; ++j) {
    if (scales[j] == 0) continue;
    const double norm = scales[j] * data.get_norm(j);
    trace += norm * norm;
    rounding += std::pow(norm * data.estimate_rounding(j), 2);
  }
  if (data.centered) {
    for (double& entry : gram.values()) {
      entry += trace / static_cast<double>(m * m);
    }
  }
  std::vector<std::size_t> rows(m);
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  std::vector<double> norms(m);
  for (const std::size_t i : rows) {
    norms[i] = std::sqrt(gram(i, i));
  }
  const std::optional<RFactor> r = compute_normalized_cholesky(gram, rows);
  const double min_norm = *std::min_element(norms.begin(), norms.end());
  if (!r || !(r->condition() < 1e4) ||
      !(safety_factor * std::sqrt(rounding) * r->condition() < min_norm)) {
    return std::nullopt;
  }

  // Each iteration fits the residuals of the last, and gains at least 7
  // digits.
  Model model{.w = std::vector<double>(n), .b = data.center[n]};
  std::vector<double> alpha(m);
  for (const std::size_t i : rows) {
    alpha[i] = data.get_value(i, n);
  }
  const int iteration_count = r->condition() < 1e3 ? 2 : 3;
  for (int iteration = 0; iteration < iteration_count; ++iteration) {
    if (iteration > 0) alpha = compute_exact_residuals(data, model);
    const double mean =
        data.centered ? std::accumulate(alpha.begin(), alpha.end(), 0.0) /
                            static_cast<double>(m)
                      : 0.0;
    model.b += mean;
    for (const std::size_t i : rows) {
      alpha[i] = (alpha[i] - mean) / norms[i];
    }
    r->solve_transposed_in_place(alpha);
    r->solve_in_place(alpha);
    for (const std::size_t i : rows) {
      alpha[i] /= norms[i];
    }
    add_rows(data, scales, alpha, model);
  }
  return model;
}

}  // namespace lanefit
