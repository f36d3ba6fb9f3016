// Runs a user's kernel in its own process, so that a crash or hang is
// isolated.
//
//   user_kernel SIMD_TARGET whole|any MODULE... -- SOCKET TASK...
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "kit/checker/exercise.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "tools/check/harness/limits.hpp"
#include "tools/check/harness/load.hpp"
#include "workers/serve.hpp"

namespace lanefit::bench {
namespace {

using DotFunction = decltype(exercise::simd_dot)*;
using GradientFunction = decltype(exercise::fused_gradient)*;

// Small integers, whose sums are exact in any order, followed by NaNs that
// expose an out-of-bounds read.
std::vector<double> make_guarded_values(std::size_t count, std::size_t seed) {
  std::vector<double> values(count + 256, NAN);
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = static_cast<double>(1 + (i * i + seed * i + seed) % 11);
  }
  return values;
}

void require_close(double actual, double expected,
                   const std::string& description) {
  if (std::abs(actual - expected) <= 1e-12 * std::abs(expected)) return;
  throw std::runtime_error(
      fmt::format("its answer is wrong: {} should be {:.12g}, and is {:.12g}",
                  description, expected, actual));
}

// The benchmark's shapes would miss most errors in a tail. A kernel may
// change strategy with the length, so each doubling up to `max_length` is
// tried too.
void verify_dot(DotFunction dot, std::size_t step, std::size_t max_length) {
  for (std::size_t length = step; length <= max_length;
       length = length < 130 ? length + step : 2 * length + 1) {
    // Short of a multiple of 256 by one step, so that every tail has work.
    const std::size_t n =
        length < 256 ? length / step * step : (length | 255U) + 1 - step;
    const auto w = make_guarded_values(n, 1), x = make_guarded_values(n, 2);
    require_close(dot(w.data(), x.data(), n),
                  plain::dot({w.data(), n}, {x.data(), n}),
                  fmt::format("a dot product of length {}", n));
  }
}

void verify_gradient_on(GradientFunction compute_gradient, std::size_t m,
                        std::size_t n) {
  const auto values = make_guarded_values(m * n, 1),
             y = make_guarded_values(m, 2), w = make_guarded_values(n, 3);
  const MatrixView x{values.data(), m, n};
  const Model model{.w = {w.data(), w.data() + n}, .b = 20};
  const Gradient expected = plain::gradient(x, {y.data(), m}, model);
  std::vector<double> dw(n + 256, 0.0);
  const double db =
      compute_gradient(x, y.data(), w.data(), model.b, dw.data());
  const std::string shape = fmt::format("on {}x{}, ", m, n);
  require_close(db, expected.db, shape + "db");
  for (std::size_t j = 0; j < n; ++j) {
    if (dw[j] != expected.dw[j])
      require_close(dw[j], expected.dw[j], fmt::format("{}dw[{}]", shape, j));
  }
}

void verify_gradient(GradientFunction compute_gradient) {
  for (std::size_t n = 1; n <= 40; ++n) {
    for (const std::size_t m : {1, 2, 3, 4, 7, 19})
      verify_gradient_on(compute_gradient, m, n);
  }
  for (const std::size_t large : {127, 511, 2047, 8191}) {
    for (const std::size_t small : {3, 4, 17}) {
      verify_gradient_on(compute_gradient, large, small);
      verify_gradient_on(compute_gradient, small, large);
    }
  }
}

template <class Function>
Function find_function(void* module, const char* name,
                       const char* parameters) {
  if (void* function = dlsym(module, name))
    return reinterpret_cast<Function>(function);
  throw std::runtime_error(
      fmt::format("the file must define double {}({})", name, parameters));
}

Kernel prepare_kernel(void* module, bool whole_vectors, const Inputs& in) {
  if (in.task.job == "dot") {
    const auto dot = find_function<DotFunction>(
        module, "simd_dot", "const double* w, const double* x, size_t n");
    verify_dot(dot, whole_vectors ? simd_lanes() : 1,
               std::clamp<std::size_t>(in.y.size(), 1U << 14U, 1U << 22U));
    return
        [dot, a = in.x.data, b = in.y] { return dot(a, b.data(), b.size()); };
  }
  const auto compute_gradient = find_function<GradientFunction>(
      module, "fused_gradient",
      "MatrixView x, const double* y, const double* w, double b, double* dw");
  verify_gradient(compute_gradient);
  return [compute_gradient, &in] {
    Answer answer(in.x.cols + 1, 0.0);  // the library allocates its own too
    answer.back() = compute_gradient(in.x, in.y.data(), in.model.w.data(),
                                     in.model.b, answer.data());
    return answer;
  };
}

// `settings` are the arguments before the "--".
void run_task(std::span<char*> settings, int socket, const Task& task) {
  // Discard the kernel's output. Report a trap as a crash: the suite
  // interprets SIGILL as a peer that was built for another CPU.
  if (std::freopen("/dev/null", "w", stdout) == nullptr) std::abort();
  std::signal(SIGILL, [](int) { std::abort(); });
  set_simd_target(settings[0]);
  const Inputs inputs(task);
  checker::set_resource_limits(checker::max_cpu_seconds);
  void* module = checker::load_modules(settings.subspan(2));
  if (module == nullptr) {
    throw std::runtime_error(std::string("it cannot be loaded: ") +
                             dlerror());
  }
  Kernel kernel = prepare_kernel(
      module, std::string_view(settings[1]) == "whole", inputs);

  constexpr int sample_timeout_seconds = 10;
  checker::set_resource_limits(sample_timeout_seconds);
  kernel.run = [run = kernel.run](std::int64_t count) {
    checker::set_resource_limits(sample_timeout_seconds);
    run(count);
  };
  serve_requests(socket, kernel);
}

}  // namespace
}  // namespace lanefit::bench

int main(int argc, char** argv) {
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  return lanefit::bench::run_worker(
      {dashes == end ? end : dashes + 1, end}, lanefit::simd_target,
      [&](int socket, const lanefit::bench::Task& task) {
        lanefit::bench::run_task({argv + 1, dashes}, socket, task);
      });
}
