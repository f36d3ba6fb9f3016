// Plain C++, auto-vectorized with -ffast-math and -march=native.
#include "workers/parallel.hpp"
#include "workers/serve.hpp"

namespace lanefit::bench {
namespace {

// Adds to dw, db and J, which lie in that order in `sums`.
void add_rows(MatrixView x, const double* y, const double* w, double b,
              double* __restrict sums) {
  const std::size_t n = x.cols;
  double errors = 0.0, squares = 0.0;
  for (std::size_t i = 0; i < x.rows; ++i) {
    const double* row = x.data + i * n;
    double e = b - y[i];
    for (std::size_t j = 0; j < n; ++j) {
      e += w[j] * row[j];
    }
    for (std::size_t j = 0; j < n; ++j) {
      sums[j] += e * row[j];
    }
    errors += e;
    squares += e * e;
  }
  sums[n] += errors;
  sums[n + 1] += squares / 2;
}

Kernel prepare_gradient(const Inputs& in) {
  return [&in, sums = ParallelSums(in, in.x.cols + 2)]() mutable {
    const auto answer = sums.reduce_rows(
        [&](Partition partition, std::span<double> partial_sums) {
          add_rows(in.x.slice(partition.first, partition.count),
                   in.y.data() + partition.first, in.model.w.data(),
                   in.model.b, partial_sums.data());
        });
    for (double& sum : answer) {
      sum /= static_cast<double>(in.x.rows);
    }
    return answer;
  };
}

}  // namespace
}  // namespace lanefit::bench

int main(int argc, char** argv) {
  return lanefit::bench::run_peer_worker(
      {argv + 1, argv + argc},
      [] { return "-ffast-math, for the CPU that built it"; },
      {{"gradient/fused_loop", lanefit::bench::prepare_gradient}});
}
