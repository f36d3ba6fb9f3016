#include "lanefit/scaling.hpp"

#include <limits>

#include "prepare/joined_rows.hpp"
#include "prepare/summarize.hpp"
#include "runtime/blocks.hpp"
#include "runtime/checks.hpp"
#include "simd/kernels.hpp"

namespace lanefit {
namespace {

double get_spread(const ColumnSummary& column, Scaling scaling) {
  const double largest = std::max(-column.min, column.max);
  const double range = column.max - column.min;
  // Constant means that the values differ by rounding at most. The test is
  // relative, so it holds in any units.
  if (range <= 2 * std::numeric_limits<double>::epsilon() * largest) return 0;
  if (scaling == Scaling::by_max) return largest;
  if (scaling == Scaling::mean_normalization) return range;
  return column.deviation;
}

double get_reciprocal(double spread) {
  return spread == 0 ? 0.0 : 1 / spread;
}

}  // namespace

Scaler Scaler::fit(MatrixView x, Scaling scaling) {
  const auto columns = summarize_argument("Scaler::fit", "x", x);
  Scaler scaler{std::vector<double>(x.cols), std::vector<double>(x.cols)};
  for (std::size_t j = 0; j < x.cols; ++j) {
    const double spread = get_spread(columns[j], scaling);
    if (spread != 0 && !std::isnormal(spread)) {
      throw_invalid_argument("Scaler::fit",
                             "the spread of column " + std::to_string(j) +
                                 " is outside the range of a double");
    }
    scaler.center[j] = scaling == Scaling::by_max ? 0.0 : columns[j].mean;
    scaler.spread[j] = spread;
  }
  return scaler;
}

void Scaler::apply(MatrixView x, std::span<double> out) const {
  require_shape("Scaler::apply", x, "center", center.size(), x.cols);
  require_shape("Scaler::apply", x, "spread", spread.size(), x.cols);
  require_shape("Scaler::apply", x, "out", out.size(), x.rows * x.cols);

  const std::size_t join = count_rows_to_join(x);
  std::vector<double> storage(2 * join * x.cols);
  const auto centers = std::span(storage).first(join * x.cols);
  const auto factors = std::span(storage).last(join * x.cols);
  for (std::size_t j = 0; j < x.cols; ++j) {
    centers[j] = center[j];
    factors[j] = get_reciprocal(spread[j]);
  }
  repeat_prefix(x.cols, centers);
  repeat_prefix(x.cols, factors);

  Blocks(x.rows, 2 * x.cols, 16).for_each_block([&](Block block) {
    double* to = out.data() + block.first * x.cols;
    for_each_joined_view(x.slice(block.first, block.rows), join,
                         [&](MatrixView rows, std::size_t offset) {
                           simd::rescale_columns(rows, centers.data(),
                                                 factors.data(), to + offset);
                         });
  });
}

Matrix Scaler::apply(MatrixView x) const {
  Matrix scaled(x.rows, x.cols);
  apply(x, scaled.values());
  return scaled;
}

// [unscale]
// w·(x − center)/spread + b = (w/spread)·x + (b − (w/spread)·center)
Model Scaler::unscale(const Model& scaled) const {
  require_same_length("Scaler::unscale", scaled.w.size(), spread.size());
  require_same_length("Scaler::unscale", scaled.w.size(), center.size());
  Model model = scaled;
  for (std::size_t j = 0; j < model.w.size(); ++j) {
    model.w[j] *= get_reciprocal(spread[j]);
    model.b -= model.w[j] * center[j];
  }
  return model;
}
// [/unscale]

}  // namespace lanefit
