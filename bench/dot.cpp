// The dot product four ways, as a plain Google Benchmark program.
//
//   ./learn run dot
//   ./learn run dot --benchmark_filter=10000000 --benchmark_repetitions=5
//
// To time your own version, copy one function and its BENCHMARK line. A
// copy of this file, bench/mine.cpp, runs with `./learn run mine`.

#include <benchmark/benchmark.h>

#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"

namespace {

using namespace lanefit;

// Only the loop over `state` is timed. Google Benchmark chooses the iteration
// count, and DoNotOptimize prevents dead-code elimination.
void time_dot_hardcoded(benchmark::State& state) {
  const Matrix v = kit::numpy_vectors(4);  // two rows of random numbers
  for (auto _ : state)
    benchmark::DoNotOptimize(plain::dot_hardcoded(v.row(0), v.row(1)));
}
BENCHMARK(time_dot_hardcoded)->Name("dot_hardcoded");

// Each Arg is a run of its own, and arrives as state.range(0).
void time_dot_loop(benchmark::State& state) {
  const Matrix v = kit::numpy_vectors(state.range(0));
  for (auto _ : state)
    benchmark::DoNotOptimize(plain::dot(v.row(0), v.row(1)));
}
BENCHMARK(time_dot_loop)->Name("dot_loop")->Arg(4)->Arg(10'000'000);

void time_dot_simd(benchmark::State& state) {
  const Matrix v = kit::numpy_vectors(state.range(0));
  set_threads(1);
  for (auto _ : state)
    benchmark::DoNotOptimize(dot(v.row(0), v.row(1)));
}
BENCHMARK(time_dot_simd)->Name("dot_simd")->Arg(4)->Arg(10'000'000);

// With threads, measure wall-clock time, and count every thread's CPU time.
void time_dot_all_cores(benchmark::State& state) {
  const Matrix v = kit::numpy_vectors(state.range(0));
  set_threads(0);
  for (auto _ : state)
    benchmark::DoNotOptimize(dot(v.row(0), v.row(1)));
}
BENCHMARK(time_dot_all_cores)
    ->Name("dot_all_cores")
    ->Arg(4)
    ->Arg(10'000'000)
    ->UseRealTime()
    ->MeasureProcessCPUTime();

}  // namespace

BENCHMARK_MAIN();
