// time-answer FUNCTION MODULE...
//
// Times a learner's SIMD function, compiled without the sanitizer, beside the
// plain loop and the library. Prints a caption, then the cells of a table.

#include <fmt/format.h>

#include <array>
#include <cstdio>

#include "kit/checker/exercise.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"
#include "tools/check/harness/limits.hpp"
#include "tools/check/harness/load.hpp"

namespace lanefit::checker {
namespace {

struct Comparison {
  std::string caption;
  std::vector<kit::Timing> times;  // the plain loop, the answer, any library
};

// Small enough for the L1 cache, so that it is compute-bound.
Comparison time_dot(decltype(exercise::simd_dot)* answer) {
  const Matrix vectors(2, 1024, 0.5);
  const Values w = vectors.row(0);
  const Values x = vectors.row(1);
  return {
      fmt::format("A dot product of {} elements", w.size()),
      kit::time_each({[&] { return plain::dot(w, x); },
                      [&] { return answer(w.data(), x.data(), w.size()); },
                      [&] { return dot(w, x); }})};
}

Comparison time_gradient(decltype(exercise::fused_gradient)* answer) {
  const Matrix x(1000, 256, 0.5);
  const Numbers y(x.rows(), 1.0);
  const Model model{.w = Numbers(x.cols(), 0.25), .b = 1.0};
  const auto call_answer = [&] {
    Numbers dw(x.cols(), 0.0);  // the other two allocate theirs too
    return answer(x, y.data(), model.w.data(), model.b, dw.data());
  };
  return {
      fmt::format("The gradient of {} rows by {} features", x.rows(),
                  x.cols()),
      kit::time_each({[&] { return plain::gradient(x, y, model); },
                      call_answer, [&] { return gradient(x, y, model); }})};
}

// The library has no tile of this shape.
Comparison time_tile(decltype(exercise::add_tile)* answer) {
  const Matrix a(64, 3, 0.5), b(a.rows(), 3 * simd_lanes(), 0.5);
  Matrix c(a.cols(), b.cols(), 0.0);
  const auto run_plain_loops = [&] {
    for (size_t i = 0; i < a.rows(); ++i) {
      for (size_t j = 0; j < a.cols(); ++j) {
        plain::update(c.row(j), -a(i, j), b.row(i));
      }
    }
  };
  return {fmt::format("A tile over {} rows", a.rows()),
          kit::time_each({run_plain_loops, [&] { answer(a, b, c.data()); }})};
}

Comparison time_function(const std::string& name, void* answer) {
  using namespace exercise;
  if (name == "simd_dot") {
    return time_dot(reinterpret_cast<decltype(simd_dot)*>(answer));
  }
  if (name == "add_tile") {
    return time_tile(reinterpret_cast<decltype(add_tile)*>(answer));
  }
  return time_gradient(reinterpret_cast<decltype(fused_gradient)*>(answer));
}

void print_comparison(std::FILE* out, const Comparison& comparison) {
  fmt::print(
      out, "{}, on one core with {}{}:\n", comparison.caption, simd_target(),
      LANEFIT_SLOWED_BUILD
          ? " (in this build the plain loop and the library are slowed "
            "by debugging aids, and your code is not)"
          : "");
  const std::array names{"plain loop", "yours", "library"};
  for (size_t k = 0; k < comparison.times.size(); ++k) {
    fmt::print(out, "{}\n{}\n{}\n", names[k],
               kit::format_timing(comparison.times[k]),
               kit::format_ratio(
                   kit::speedup(comparison.times[k], comparison.times[0])));
  }
}

int time_answer(std::span<char*> modules, const std::string& function) {
  // The learner's output must not mix with the table.
  std::FILE* out = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  set_resource_limits(2 * max_cpu_seconds);
  set_threads(1);

  void* module = load_modules(modules);
  if (module == nullptr) {
    return not_loaded_status;
  }
  print_comparison(out,
                   time_function(function, dlsym(module, function.c_str())));
  return std::fclose(out);
}

}  // namespace
}  // namespace lanefit::checker

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: time-answer FUNCTION MODULE...\n", stderr);
    return 2;
  }
  std::_Exit(lanefit::checker::time_answer({argv + 2, argv + argc}, argv[1]));
}
