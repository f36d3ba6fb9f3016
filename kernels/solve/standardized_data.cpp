// One pass for the means and the Gram matrix together.
//
// Centering needs the means, which would take a pass of their own. But any
// center c will do, if the sums are corrected afterwards. With d = x − c,
//
//   Σ(xⱼ − μⱼ)(xₖ − μₖ) = Σdⱼdₖ − Σdⱼ·Σdₖ / m
//
// That subtraction is harmless when c is near the mean. So estimate c from a
// few rows, and check afterwards that it was near.

#include "solve/standardized_data.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "prepare/summarize.hpp"
#include "runtime/blocks.hpp"
#include "runtime/checks.hpp"
#include "simd/kernels.hpp"

namespace lanefit {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

// Fills a size×size matrix for each block of rows, and merges them pairwise.
template <class Fill, class Merge>
Matrix reduce_matrices(MatrixView x, Values y, std::size_t size,
                       const Fill& fill, const Merge& merge) {
  // All the blocks' matrices together stay well below the size of x.
  const Blocks blocks(x.rows, x.cols + 1, 8 * size + 1024);
  return blocks.reduce(
      [&](Block block) {
        Matrix partial(size, size, 0.0);
        fill(x.slice(block.first, block.rows), y.data() + block.first,
             partial);
        return partial;
      },
      merge, MergeOrder::pairwise);
}

}  // namespace

StandardizedData::StandardizedData(const char* caller, MatrixView features,
                                   Values target, bool centered)
    : caller(caller), x(features), y(target), centered(centered) {
  require_shape(caller, x, "y", y.size(), x.rows);
  scale.assign(x.cols + 1, 1.0);
  center = remainder = rms = std::vector<double>(x.cols + 1);
  if (is_tall()) {
    if (centered) estimate_centers();
    if (try_compute_gram()) return;
  }
  // This takes passes of its own, but copes with any units, and reports a
  // NaN.
  set_transform_from_summaries();
  if (is_tall()) try_compute_gram();
}

// The median of rows spaced all through the data: neither sorting nor an
// outlier biases it. Being one of the values, it keeps integers exact.
void StandardizedData::estimate_centers() {
  std::array<double, 15> storage{};
  const auto sample =
      std::span(storage).first(std::min(storage.size(), x.rows));
  for (std::size_t j = 0; j <= x.cols; ++j) {
    for (std::size_t k = 0; k < sample.size(); ++k) {
      const double value =
          get_value((2 * k + 1) * x.rows / (2 * sample.size()), j);
      sample[k] = std::isnan(value) ? 0.0 : value;  // NaN cannot be sorted
    }
    std::sort(sample.begin(), sample.end());
    center[j] = sample[sample.size() / 2];
  }
}

void StandardizedData::set_transform_from_summaries() {
  const std::vector<ColumnSummary> columns =
      summarize_with_target(caller, x, y);
  for (std::size_t j = 0; j <= x.cols; ++j) {
    const ColumnSummary& column = columns[j];
    const double size = centered ? column.deviation
                                 : std::hypot(column.mean, column.deviation);
    scale[j] = get_unit_scale(size > 0 ? size : std::abs(column.mean));
    center[j] = centered ? column.mean * scale[j] : 0.0;
    remainder[j] = centered ? column.mean_remainder * scale[j] : 0.0;
    rms[j] = size * scale[j];
  }
}

// Computes `gram`, and sets the transform to the true means and scales.
// Returns false if the initial transform was too far from those for an
// accurate result.
bool StandardizedData::try_compute_gram() {
  const std::size_t n = x.cols;
  const auto m = static_cast<double>(x.rows);
  gram = reduce_matrices(
      x, y, simd::get_padded_size(n + 2),
      [&](MatrixView rows, const double* targets, Matrix& part) {
        simd::add_gram(rows, targets, get_transform(), part);
      },
      [](Matrix& merged, const Matrix& part) {
        simd::axpy(1.0, part.values(), merged.values());
      });
  const std::span<double> sums = gram.row(n + 1);
  if (!centered) std::fill(sums.begin(), sums.end(), 0.0);

  bool is_accurate = true;
  double cancellation = 1.0;
  std::vector<double> unit(n + 1);
  for (std::size_t j = 0; j <= n; ++j) {
    const double shift = sums[j] / m, squares = gram(j, j);
    simd::axpy(-shift, sums.data(), &gram(j, 0), j + 1);
    if (squares > 0)
      cancellation = std::max(cancellation, squares / std::abs(gram(j, j)));
    // Near the ends of a double's range, squares overflow or underflow.
    const bool constant = squares == 0 && std::abs(center[j]) > 1e-100;
    is_accurate =
        is_accurate && (constant || (squares > 1e-250 && squares < 1e250));

    const double mean = center[j] + shift;
    const double size = std::sqrt(std::max(gram(j, j), 0.0) / m);
    unit[j] = get_unit_scale(size > 0 ? size : std::abs(mean));
    scale[j] *= unit[j];
    remainder[j] = ((center[j] - mean) + shift) * unit[j];
    center[j] = mean * unit[j];
    rms[j] = size * unit[j];
    for (std::size_t k = 0; k <= j; ++k) {
      gram(j, k) = gram(j, k) * unit[j] * unit[k];
    }
  }
  // Equal terms round in the same direction, so the error grows linearly with
  // the length of a sum: the rows of a panel, and then the panels of a block.
  constexpr double panel_rows = simd::gram_panel_rows;
  const double additions = panel_rows + m / (panel_rows * Blocks::max_count);
  gram_error = additions / 8 * epsilon * cancellation;
  return is_accurate && cancellation <= 8;
}

double StandardizedData::get_norm(std::size_t j) const {
  return rms[j] * std::sqrt(static_cast<double>(x.rows));
}

double StandardizedData::estimate_rounding(std::size_t j) const {
  return epsilon * std::hypot(center[j], rms[j]) / rms[j];
}

bool StandardizedData::is_constant(std::size_t j) const {
  return rms[j] == 0 || safety_factor * estimate_rounding(j) >= 1;
}

Model StandardizedData::fit_intercept(std::vector<double> w) const {
  double b = center.back();
  for (std::size_t j = 0; j < x.cols; ++j) {
    b -= w[j] * center[j];
  }
  return {.w = std::move(w), .b = b};
}

double StandardizedData::unscale_weight(double weight, std::size_t j) const {
  return std::ldexp(weight, std::ilogb(scale[j]) - std::ilogb(scale.back()));
}

Matrix StandardizedData::compute_r_factor() const {
  return reduce_matrices(
      x, y, x.cols + 1,
      [&](MatrixView rows, const double* targets, Matrix& part) {
        simd::update_qr(rows, targets, get_transform(), part.data());
      },
      [](Matrix& merged, const Matrix& part) {
        simd::merge_r_factors(part.data(), part.rows(), merged.data());
      });
}

}  // namespace lanefit
