#include "lanefit/model.hpp"

#include <algorithm>

#include "model/gradient.hpp"
#include "runtime/blocks.hpp"
#include "runtime/checks.hpp"
#include "runtime/memory.hpp"
#include "simd/kernels.hpp"

namespace lanefit {
namespace {

// The kernels take rows four at a time; a block should have several such
// groups.
constexpr std::size_t min_rows = 16;

// Most CPUs have at least this much last-level cache.
bool fits_in_cache(const MatrixView& x) {
  return x.values().size_bytes() <= std::size_t{6} << 20;
}

// Kept between calls: descent asks for the same shape at every step, and on
// wide data the page faults of new memory would add 25% to each.
Matrix& get_scratch_matrix(std::size_t rows, std::size_t cols) {
  thread_local Matrix buffer;
  if (buffer.rows() != rows || buffer.cols() != cols)
    buffer = Matrix(rows, cols);
  return buffer;
}

// Turns sums over m rows into means.
void average_sums(const double* dw, simd::ErrorSums sums, std::size_t m,
                  Gradient& g) {
  const double per_example = 1 / static_cast<double>(m);
  for (std::size_t j = 0; j < g.dw.size(); ++j) {
    g.dw[j] = dw[j] * per_example;
  }
  g.db = sums.errors * per_example;
  g.cost = sums.squares * per_example / 2;
}

void compute_gradient_by_blocks(const Blocks& blocks, const MatrixView& x,
                                Values y, Values w, double b, Gradient& g) {
  // A block's dw has cache lines to itself, to avoid false sharing.
  Matrix& dw = get_scratch_matrix(blocks.count(), (x.cols + 15) / 16 * 16);
  struct Partial {
    double* dw;
    simd::ErrorSums sums;
  };
  const Partial result = blocks.reduce(
      [&](Block block) {
        double* block_dw = dw.row(block.index).data();
        std::fill_n(block_dw, x.cols, 0.0);
        return Partial{block_dw,
                       simd::gradient(x.slice(block.first, block.rows),
                                      y.data() + block.first, w.data(), b,
                                      block_dw, fits_in_cache(x))};
      },
      [&](Partial& merged, const Partial& partial) {
        simd::axpy(1.0, partial.dw, merged.dw, x.cols);
        merged.sums.errors += partial.sums.errors;
        merged.sums.squares += partial.sums.squares;
      });
  average_sums(result.dw, result.sums, x.rows, g);
}

}  // namespace

void predict(MatrixView x, const Model& model, std::span<double> out) {
  require_shape("predict", x, "w", model.w.size(), x.cols);
  require_shape("predict", x, "out", out.size(), x.rows);
  Blocks(x.rows, x.cols + 1, min_rows).for_each_block([&](Block block) {
    simd::predict(x.slice(block.first, block.rows), model.w.data(), model.b,
                  out.data() + block.first);
  });
}

std::vector<double> predict(MatrixView x, const Model& model) {
  std::vector<double> f = make_zeros(x.rows);
  predict(x, model, f);
  return f;
}

double cost(MatrixView x, Values y, const Model& model) {
  require_shape("cost", x, "y", y.size(), x.rows);
  require_shape("cost", x, "w", model.w.size(), x.cols);
  const double squares =
      Blocks(x.rows, x.cols + 1, min_rows).reduce_sum([&](Block block) {
        return simd::sum_squared_errors(x.slice(block.first, block.rows),
                                        y.data() + block.first,
                                        model.w.data(), model.b);
      });
  return squares / (2 * static_cast<double>(x.rows));
}

void compute_gradient_into(const MatrixView& x, Values y, Values w, double b,
                           Gradient& g) {
  // Each block clears and adds a dw of its own, which costs several rows.
  const Blocks blocks(x.rows, x.cols + 1, 4 * min_rows);
  constexpr std::size_t max_stack_features = 512;
  if (blocks.count() > 1 || x.cols > max_stack_features) {
    return compute_gradient_by_blocks(blocks, x, y, w, b, g);
  }
  // The kernel rereads what it has just stored to dw, which stalls if the
  // store spans two cache lines. g.dw need not be aligned; this is.
  alignas(64) double dw[max_stack_features];
  std::fill_n(dw, x.cols, 0.0);
  average_sums(dw,
               simd::gradient(x, y.data(), w.data(), b, dw, fits_in_cache(x)),
               x.rows, g);
}

Gradient gradient(MatrixView x, Values y, const Model& model) {
  require_shape("gradient", x, "y", y.size(), x.rows);
  require_shape("gradient", x, "w", model.w.size(), x.cols);
  Gradient g{.dw = std::vector<double>(x.cols)};
  compute_gradient_into(x, y, model.w, model.b, g);
  return g;
}

}  // namespace lanefit
