// Lesson 04's benchmark, on the reader's own device. It runs in a worker.

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>
#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "kit/text/numbers.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"
#include "tools/book/live/snapshot.hpp"

namespace lanefit::book {
namespace {

using emscripten::val;
using namespace kit;

struct Implementation {
  std::string name;
  std::function<double()> dot;
  double answer = 0.0;
  std::vector<double> samples;
};

// A browser's clock may tick only once a millisecond, so a sample is as many
// calls as take 50 ms.
void record_sample(Implementation& implementation) {
  const double start = emscripten_get_now();
  double milliseconds = 0.0;
  int calls = 0;
  for (; milliseconds < 50; ++calls) {
    implementation.answer = implementation.dot();
    milliseconds = emscripten_get_now() - start;
  }
  implementation.samples.push_back(milliseconds / 1000 / calls);
}

// `expected` is what np.dot gives for numpy_vectors(size), to four decimals.
val run_benchmark(std::size_t size, const std::string& expected,
                  const val& script_dot) {
  const Matrix numbers = numpy_vectors(size);
  const Values a = numbers.row(0);
  const Values b = numbers.row(1);
  // The script reads the same memory, with no copy.
  const auto make_view = [](Values v) {
    return emscripten::typed_memory_view(v.size(), v.data());
  };
  std::vector<Implementation> implementations{
      {"JavaScript loop",
       [&] { return script_dot(make_view(a), make_view(b)).as<double>(); }},
      {"C++ loop", [&] { return plain::dot(a, b); }},
      {"C++ SIMD", [&] { return dot(a, b); }}};

  // Samples are interleaved. Negative rounds warm up the browser's JIT.
  for (int round = -2; round < 11; ++round) {
    for (Implementation& implementation : implementations) {
      if (round == 0) implementation.samples.clear();
      record_sample(implementation);
    }
  }

  BarChart chart{.title = "Time for one dot product (shorter is better)"};
  const double byte_count = 2.0 * sizeof(double) * static_cast<double>(size);
  std::vector<Timing> times;
  for (const Implementation& implementation : implementations) {
    const std::string answer = fmt::format("{:.4f}", implementation.answer);
    if (answer != expected) {
      return convert_to_js(
          {.sentence = fmt::format(
               "✗ The {} gave {}, but it should be {}. No time is shown "
               "for a wrong answer.",
               implementation.name, answer, expected)});
    }
    const Timing& time =
        times.emplace_back(summarize_samples(implementation.samples));
    chart.bars.push_back({implementation.name, time.seconds,
                          format_timing(time) + ", " +
                              format_bandwidth(byte_count, time.seconds)});
  }
  return convert_to_js(
      {{chart},
       fmt::format("✓ On {} elements all three give **{:.4f}**, as NumPy "
                   "does. The C++ loop is {} the JavaScript loop, and SIMD "
                   "is {} the C++ loop.",
                   format_integer(size), implementations.back().answer,
                   describe_speed(times[1], times[0]),
                   describe_speed(times[2], times[1]))});
}

EMSCRIPTEN_BINDINGS(benchmark) {
  emscripten::function("runBenchmark", run_benchmark);
}

}  // namespace
}  // namespace lanefit::book
