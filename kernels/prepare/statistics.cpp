// Each column's range, mean and deviation, usually in one pass.
//
// With d = x − c, the variance is mean(d²) − mean(d)² for any c. That
// subtraction cancels catastrophically when c is far from the mean, and
// is harmless when it is near. So estimate c from the first rows, and repeat
// only if the estimate was poor.

#include <limits>

#include "prepare/joined_rows.hpp"
#include "prepare/summarize.hpp"
#include "runtime/blocks.hpp"
#include "runtime/checks.hpp"
#include "simd/kernels.hpp"

namespace lanefit {
namespace {

class MomentPass {
 public:
  explicit MomentPass(MatrixView x)
      : x_(x),
        join_(count_rows_to_join(x)),
        blocks_(x.rows, x.cols, 128),
        table_(first_block_row + 4 * blocks_.count(),
               (x.cols * join_ + 7) / 8 * 8) {}

  double& get_scale(std::size_t j) { return table_(0, j); }
  double& get_center(std::size_t j) { return table_(1, j); }

  // The totals over all rows are in the first n entries of the result.
  simd::Moments compute_moments() {
    repeat_prefix(x_.cols, table_.row(0));
    repeat_prefix(x_.cols, table_.row(1));
    return blocks_.reduce(
        [&](Block block) { return compute_block_moments(block); },
        [&](simd::Moments merged, simd::Moments partial) {
          merge_moments(merged, partial, 0);
        });
  }

 private:
  static constexpr std::size_t first_block_row = 2;

  simd::Moments compute_block_moments(Block block) {
    const std::size_t n = x_.cols, width = n * join_;
    const std::size_t row = first_block_row + 4 * block.index;
    const simd::Moments moments{&table_(row, 0), &table_(row + 1, 0),
                                &table_(row + 2, 0), &table_(row + 3, 0)};
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (std::size_t j = 0; j < width; ++j) {
      moments.min[j] = infinity;
      moments.max[j] = -infinity;
      moments.sum[j] = moments.squares[j] = 0.0;
    }
    for_each_joined_view(x_.slice(block.first, block.rows), join_,
                         [&](MatrixView rows, std::size_t /*offset*/) {
                           simd::add_moments(rows, &get_scale(0),
                                             &get_center(0), moments);
                         });
    for (std::size_t offset = n; offset < width; offset += n) {
      merge_moments(moments, moments, offset);
    }
    return moments;
  }

  void merge_moments(simd::Moments into, simd::Moments from,
                     std::size_t offset) const {
    for (std::size_t j = 0; j < x_.cols; ++j) {
      into.min[j] = std::min(into.min[j], from.min[offset + j]);
      into.max[j] = std::max(into.max[j], from.max[offset + j]);
      into.sum[j] += from.sum[offset + j];
      into.squares[j] += from.squares[offset + j];
    }
  }

  MatrixView x_;
  std::size_t join_;
  Blocks blocks_;
  Matrix table_;  // scales, centers, then four rows of totals for each block
};

void estimate_centers(MatrixView x, MomentPass& pass) {
  // A power of two, so that the mean of integers is exact.
  const std::size_t sample = std::bit_floor(std::min<std::size_t>(x.rows, 8));
  const double weight = 1 / static_cast<double>(sample);
  for (std::size_t j = 0; j < x.cols; ++j) {
    double mean = 0.0;
    for (std::size_t i = 0; i < sample; ++i) {
      mean += x(i, j) * weight;
    }
    pass.get_scale(j) = 1.0;
    pass.get_center(j) = mean;
  }
}

}  // namespace

std::vector<ColumnSummary> summarize_argument(const char* caller,
                                              const char* name,
                                              MatrixView x) {
  require_data(caller, x);
  const auto m = static_cast<double>(x.rows);
  std::vector<ColumnSummary> columns(x.cols);
  MomentPass pass(x);
  estimate_centers(x, pass);

  // At worst, one pass finds the scale, one the center, and one the answer.
  bool is_accurate = false, scanned = false;
  for (int attempt = 0; attempt < 3 && !is_accurate; ++attempt) {
    const simd::Moments totals = pass.compute_moments();
    is_accurate = true;
    for (std::size_t j = 0; j < x.cols; ++j) {
      ColumnSummary& column = columns[j];
      double& scale = pass.get_scale(j);
      double& center = pass.get_center(j);
      const double shift = totals.sum[j] / m, square = totals.squares[j] / m;
      column = {
          .min = totals.min[j], .max = totals.max[j], .mean = totals.min[j]};

      if (!std::isfinite(square) && !scanned) {
        require_finite(caller, name, x);
        scanned = true;
      }
      if (column.min == column.max) continue;
      // Near the ends of a double's range, squares overflow or underflow.
      if (!(square > 1e-250 && square < 1e250)) {
        scale = get_unit_scale(std::max(-column.min, column.max));
        center = column.min * scale;
        is_accurate = false;
        continue;
      }
      const double variance = std::max(square - shift * shift, 0.0);
      const double mean = center + shift;
      column.mean = mean / scale;
      column.mean_remainder = ((center - mean) + shift) / scale;
      column.deviation = std::sqrt(variance) / scale;
      // A center within 2σ of the mean costs about two bits.
      is_accurate = is_accurate && shift * shift <= 4 * variance;
      center = mean;
    }
  }
  return columns;
}

std::vector<ColumnSummary> summarize_with_target(const char* caller,
                                                 MatrixView x, Values y) {
  std::vector<ColumnSummary> columns = summarize_argument(caller, "x", x);
  columns.push_back(
      summarize_argument(caller, "y", view_as_column(y)).front());
  return columns;
}

std::vector<ColumnSummary> summarize(MatrixView x) {
  return summarize_argument("summarize", "x", x);
}

ColumnSummary summarize(Values column) {
  return summarize(view_as_column(column)).front();
}

}  // namespace lanefit
