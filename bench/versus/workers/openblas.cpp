// The jobs in OpenBLAS, with preallocated buffers.
#include <algorithm>
#include <numeric>
#include <sstream>

#include "workers/blas.hpp"
#include "workers/float_array.hpp"
#include "workers/parallel.hpp"
#include "workers/serve.hpp"

namespace lanefit::bench {
namespace {

// Enough rows to be worth a call, and few enough to stay in a core's cache.
std::size_t count_block_rows(const Inputs& in) {
  return std::max<std::size_t>(1, 32'768 / in.x.cols);
}

// Sets e = x·w + b − y, and returns Σe².
double compute_errors(const Blas& blas, MatrixView x, Values y,
                      const Model& model, std::span<double> e) {
  std::transform(y.begin(), y.end(), e.begin(),
                 [b = model.b](double target) { return b - target; });
  blas.gemv(CblasNoTrans, 1, x, model.w, 1, e);
  return blas.dot(e, e);
}

Kernel prepare_dot(const Inputs& in) {
  return
      [blas = Blas(), a = in.x.values(), b = in.y] { return blas.dot(a, b); };
}

Kernel prepare_dot_f32(const Inputs& in) {
  return [blas = Blas(), a = FloatArray(in.x.values()),
          b = FloatArray(in.y)] { return blas.dot(a.floats(), b.floats()); };
}

Kernel prepare_predict(const Inputs& in) {
  return [&in, blas = Blas(), out = Matrix(in.x.rows, 1)]() mutable {
    std::fill_n(out.data(), out.rows(), in.model.b);
    blas.gemv(CblasNoTrans, 1, in.x, in.model.w, 1, out.values());
    return out.values();
  };
}

Kernel prepare_cost(const Inputs& in) {
  return [&in, blas = Blas(), e = Matrix(in.x.rows, 1)]() mutable {
    return compute_errors(blas, in.x, in.y, in.model, e.values()) /
           (2 * static_cast<double>(in.x.rows));
  };
}

// Adds the contribution of these rows to dw, db and J.
void add_gradient(const Blas& blas, const Inputs& in, std::size_t first,
                  std::span<double> e, std::span<double> sums) {
  const std::size_t n = in.x.cols;
  const auto m = static_cast<double>(in.x.rows);
  const MatrixView x = in.x.slice(first, e.size());
  sums[n + 1] +=
      compute_errors(blas, x, in.y.subspan(first, e.size()), in.model, e) /
      (2 * m);
  blas.gemv(CblasTrans, 1 / m, x, e, 1, sums.first(n));
  sums[n] += std::reduce(e.begin(), e.end()) / m;
}

Kernel prepare_gradient(const Inputs& in) {
  return [&in, blas = Blas(), e = Matrix(in.x.rows, 1),
          out = Matrix(in.x.cols + 2, 1)]() mutable {
    std::fill_n(out.data(), out.rows(), 0.0);
    add_gradient(blas, in, 0, e.values(), out.values());
    return out.values();
  };
}

// A block is too small for BLAS's own threads, so each OpenMP thread takes
// whole blocks.
Kernel prepare_blocked_gradient(const Inputs& in) {
  const Blas blas;
  blas.set_threads(1);
  const std::size_t block = count_block_rows(in);
  return [&in, blas, block, sums = ParallelSums(in, in.x.cols + 2),
          buffers = Matrix(in.task.threads, block)]() mutable {
    return sums.reduce_rows(
        [&](Partition partition, std::span<double> partial_sums) {
          for (std::size_t i = 0; i < partition.count; i += block) {
            const auto e = buffers.row(partition.thread)
                               .first(std::min(block, partition.count - i));
            add_gradient(blas, in, partition.first + i, e, partial_sums);
          }
        });
  };
}

// With A = [x 1], the normal equations are AᵀA·(w, b) = Aᵀy. `sums` holds
// the lower triangle of AᵀA, and Aᵀy as one more row.
void add_normal_equations(const Blas& blas, MatrixView x, Values y,
                          Values ones, std::span<double> sums) {
  const std::size_t n = x.cols, order = n + 1;
  ones = ones.first(x.rows);
  blas.syrk(CblasTrans, x, sums.data(), order);
  blas.gemv(CblasTrans, 1, x, ones, 1, sums.subspan(n * order, n));
  blas.gemv(CblasTrans, 1, x, y, 1, sums.subspan(order * order, n));
  sums[order * order - 1] += static_cast<double>(x.rows);
  sums.back() += blas.dot(y, ones);
}

Kernel prepare_tall_solver(const Inputs& in) {
  const std::size_t order = in.x.cols + 1;
  return [&in, order, blas = Blas(), ones = Matrix(in.x.rows, 1, 1.0),
          sums = Matrix(order + 1, order)]() mutable {
    std::ranges::fill(sums.values(), 0.0);
    add_normal_equations(blas, in.x, in.y, ones.values(), sums.values());
    return blas.posv(order, sums.values());
  };
}

Kernel prepare_blocked_solver(const Inputs& in) {
  const std::size_t order = in.x.cols + 1;
  // dsyrk needs this many rows to reach its speed, however long they are.
  const std::size_t block =
      std::max<std::size_t>(count_block_rows(in), 1'024);
  const Blas blas;
  blas.set_threads(1);
  return [&in, order, block, blas, ones = Matrix(block, 1, 1.0),
          sums = ParallelSums(in, (order + 1) * order)]() mutable {
    return blas.posv(
        order, sums.reduce_rows([&](Partition partition,
                                    std::span<double> partial_sums) {
          const std::size_t end = partition.first + partition.count;
          for (std::size_t i = partition.first; i < end; i += block) {
            const std::size_t rows = std::min(block, end - i);
            add_normal_equations(blas, in.x.slice(i, rows),
                                 in.y.subspan(i, rows), ones.values(),
                                 partial_sums);
          }
        }));
  };
}

// With no more rows than features, the minimum-norm w is Xᵀa, where
// XXᵀa + b = y and Σa = 0. So solve XXᵀu = y and XXᵀv = 1; then a = u − b·v.
Kernel prepare_wide_solver(const Inputs& in) {
  const std::size_t m = in.x.rows;
  return [&in, m, blas = Blas(), system = Matrix(m + 2, m),
          out = Matrix(in.x.cols + 1, 1, 0.0)]() mutable {
    const auto u = system.row(m), v = system.row(m + 1);
    std::ranges::fill(system.values(), 0.0);
    std::ranges::copy(in.y, u.begin());
    std::ranges::fill(v, 1.0);
    blas.syrk(CblasNoTrans, in.x, system.data(), m);
    blas.posv(m, system.values());
    const double b =
        std::reduce(u.begin(), u.end()) / std::reduce(v.begin(), v.end());
    for (std::size_t i = 0; i < m; ++i) {
      u[i] -= b * v[i];
    }
    blas.gemv(CblasTrans, 1, in.x, u, 0, out.values().first(in.x.cols));
    out.values().back() = b;
    return out.values();
  };
}

Kernel prepare_least_squares(const Inputs& in) {
  return in.x.rows > in.x.cols ? prepare_tall_solver(in)
                               : prepare_wide_solver(in);
}

std::string describe_library() {
  std::istringstream words(
      Blas::load_symbol<char*()>("openblas_get_config")());
  std::string name;
  std::string version;
  words >> name >> version;
  return version + ", kernel " +
         Blas::load_symbol<char*()>("openblas_get_corename")();
}

}  // namespace
}  // namespace lanefit::bench

int main(int argc, char** argv) {
  using namespace lanefit::bench;
  return run_peer_worker(
      {argv + 1, argv + argc}, describe_library,
      {{"dot/openblas", prepare_dot},
       {"dot_f32/openblas", prepare_dot_f32},
       {"predict/openblas", prepare_predict},
       {"cost/openblas", prepare_cost},
       {"gradient/openblas", prepare_gradient},
       {"gradient/openblas_blocks", prepare_blocked_gradient},
       {"least_squares/openblas_normal", prepare_least_squares},
       {"least_squares/openblas_blocks", prepare_blocked_solver}});
}
