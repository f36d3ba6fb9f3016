// One implementation of a job, ready to be verified and timed.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "kit/timing/measure.hpp"
#include "workers/inputs.hpp"

namespace lanefit::bench {

// A result of any type, flattened into the array that the suite verifies.
using Answer = std::vector<double>;
inline Answer flatten_result(double value) {
  return {value};
}
inline Answer flatten_result(Values values) {
  return {values.begin(), values.end()};
}
inline Answer flatten_result(const Matrix& matrix) {
  return flatten_result(matrix.values());
}
inline Answer flatten_result(const Model& model) {
  Answer answer = model.w;
  answer.push_back(model.b);
  return answer;
}
inline Answer flatten_result(const Gradient& gradient) {
  Answer answer = gradient.dw;
  answer.push_back(gradient.db);
  answer.push_back(gradient.cost);
  return answer;
}

// Undoes flatten. The answer must not be empty.
inline Model unflatten_model(Values answer) {
  return {.w = {answer.begin(), answer.end() - 1}, .b = answer.back()};
}

struct Kernel {
  // Only `work` is timed. `read` turns what it returns into an Answer.
  template <class Work, class Read>
  Kernel(Work work, const Read& read) {
    const auto shared = std::make_shared<Work>(std::move(work));
    run = [shared](std::int64_t count) { kit::repeat(*shared, count); };
    run_once = [shared, read](const std::function<void()>& done) {
      const auto result = (*shared)();
      done();
      return read(result);
    };
  }

  template <std::invocable Work>
  Kernel(Work work)
      : Kernel(std::move(work),
               [](const auto& result) { return flatten_result(result); }) {}

  std::function<void(std::int64_t count)> run;
  // Runs `work` once, and calls `done` before it copies the result.
  std::function<Answer(const std::function<void()>& done)> run_once;
};

// Sets up, untimed. The inputs outlive the kernel.
using Prepare = Kernel (*)(const Inputs&);

}  // namespace lanefit::bench
