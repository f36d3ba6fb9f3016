// Lesson 17's kernel variants, as a plain Google Benchmark program. Read
// dot.cpp first.
//
//   ./learn run gradient --benchmark_filter=n:1000

#include <benchmark/benchmark.h>

#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/machine.hpp"
#include "variants/gradient.hpp"

namespace {

using namespace lanefit;

using Variant = Gradient (*)(MatrixView x, Values y, const Model& model);

// The variants differ only in the function called, so one benchmark serves
// all.
void time_gradient(benchmark::State& state, Variant variant) {
  const std::size_t m = state.range(0), n = state.range(1);
  const Matrix numbers = kit::numpy_vectors(m * n);
  const MatrixView x{numbers.data(), m, n};
  const Values y = numbers.row(1).first(m);
  const Model model{.w = std::vector(n, 0.5), .b = 1};
  set_threads(1);

  for (auto _ : state)
    benchmark::DoNotOptimize(variant(x, y, model));
  // This adds a column of bytes per second, to compare with lesson 16's peak
  // bandwidth.
  state.SetBytesProcessed(state.iterations() * state.range(0) *
                          (state.range(1) + 1) * 8);
}

// Short rows and long ones; both are 128 MB, far beyond the caches.
const auto add_shapes = [](auto* runs) {
  runs->ArgNames({"m", "n"})->Args({4'000'000, 4})->Args({16'000, 1'000});
};

BENCHMARK_CAPTURE(time_gradient, loops, plain::gradient)
    ->Name("gradient_by/loops")
    ->Apply(add_shapes);
BENCHMARK_CAPTURE(time_gradient, two_passes,
                  variants::compute_gradient_two_passes)
    ->Name("gradient_by/two_passes")
    ->Apply(add_shapes);
BENCHMARK_CAPTURE(time_gradient, blocks, variants::compute_gradient_blocks)
    ->Name("gradient_by/blocks")
    ->Apply(add_shapes);
BENCHMARK_CAPTURE(time_gradient, one_row, variants::compute_gradient_one_row)
    ->Name("gradient_by/one_row")
    ->Apply(add_shapes);
BENCHMARK_CAPTURE(time_gradient, four_rows,
                  variants::compute_gradient_four_rows)
    ->Name("gradient_by/four_rows")
    ->Apply(add_shapes);
BENCHMARK_CAPTURE(time_gradient, library, gradient)
    ->Name("gradient_by/library")
    ->Apply(add_shapes);

}  // namespace

BENCHMARK_MAIN();
