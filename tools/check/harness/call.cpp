// Passes an Input to the learner's function, in memory that is laid out to
// detect invalid accesses.

#include "tools/check/harness/call.hpp"

#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>

#include "kit/checker/exercise.hpp"
#include "tools/check/harness/passes.hpp"

namespace lanefit::checker {
namespace {

// Every array is padded with zeros that are poisoned for AddressSanitizer. An
// out-of-bounds read is then reported, yet gives a predictable result, so the
// checker can still recognize the mistake behind it.
class GuardedArguments {
 public:
  explicit GuardedArguments(const Input& input) : input_(input) {}

  std::span<double> copy_array(Values values) {
    Numbers& block = blocks_.emplace_back(values.size() + 3 * padding, 0.0);
    double* start = block.data() + padding;
    while (reinterpret_cast<std::uintptr_t>(start) % max_vector_bytes != 0) {
      ++start;
    }
    start += input_.is_unaligned ? 1 : 0;
    std::copy(values.begin(), values.end(), start);
    __asan_poison_memory_region(block.data(), block.size() * sizeof(double));
    __asan_unpoison_memory_region(start, values.size_bytes());
    return {start, values.size()};
  }

  // Converts the next argument to a parameter of type T. A Model takes two.
  template <typename T>
  T read_next() {
    const Argument& argument = input_.arguments.at(next_index_++);
    const Numbers& values = argument.values;
    if constexpr (std::is_same_v<T, Model>) {
      // A vector owns its storage, so its padding is its spare capacity.
      Model model{.w = values, .b = read_next<double>()};
      model.w.resize(values.size() + padding, 0.0);
      model.w.resize(values.size());
      __asan_poison_memory_region(model.w.data() + values.size(),
                                  padding * sizeof(double));
      return model;
    } else if constexpr (std::is_same_v<T, MatrixView>) {
      return {copy_array(values).data(), values.size() / argument.cols,
              argument.cols};
    } else if constexpr (std::is_same_v<T, Values>) {
      return copy_array(values);
    } else {
      return static_cast<T>(values[0]);
    }
  }

 private:
  static constexpr size_t max_vector_bytes = 256;  // on SVE
  static constexpr size_t padding = 256;           // doubles

  const Input& input_;
  size_t next_index_ = 0;
  std::deque<Numbers> blocks_;
};

// Calls a function whose parameters are the input's arguments, in order.
template <typename Result, typename... Parameters>
Numbers call_typed(Result (*function)(Parameters...), const Input& input) {
  GuardedArguments in(input);
  // Braces guarantee left-to-right evaluation.
  Result result =
      std::apply(function, std::tuple<std::decay_t<Parameters>...>{
                               in.read_next<std::decay_t<Parameters>>()...});
  if constexpr (std::is_same_v<Result, Model>) {
    return append_bias(result.w, result.b);
  } else if constexpr (std::is_same_v<Result, Gradient>) {
    return append_bias(result.dw, result.db);
  } else if constexpr (std::is_same_v<Result, Numbers>) {
    return result;
  } else {
    return {static_cast<double>(result)};
  }
}

// The SIMD functions take raw pointers, so each has an overload.
Numbers call_typed(decltype(exercise::simd_dot)* function,
                   const Input& input) {
  GuardedArguments in(input);
  const Values w = in.read_next<Values>(), x = in.read_next<Values>();
  return {function(w.data(), x.data(), w.size())};
}

Numbers call_typed(decltype(exercise::fused_gradient)* function,
                   const Input& input) {
  GuardedArguments in(input);
  const auto x = in.read_next<MatrixView>();
  const Values y = in.read_next<Values>(), w = in.read_next<Values>();
  const std::span<double> dw = in.copy_array(Numbers(x.cols, 0.0));
  Numbers result;
  const auto run_function = [&] {
    const double db =
        function(x, y.data(), w.data(), input.get_scalar("b"), dw.data());
    result = append_bias({dw.begin(), dw.end()}, db);
  };
  if (input.trace_accesses) {
    const bool has_second_pass = detect_second_pass(x.values(), run_function);
    result.push_back(has_second_pass ? 1.0 : 0.0);
  } else {
    run_function();
  }
  return result;
}

Numbers call_typed(decltype(exercise::add_tile)* function,
                   const Input& input) {
  GuardedArguments in(input);
  const auto a = in.read_next<MatrixView>();
  const std::span<double> b = in.copy_array(input["b"]);
  const MatrixView rows{b.data(), a.rows, input.at("b").cols};
  // To trace stores, alias c with the middle of b. An early store then
  // changes rows that are still to be read, and so the result.
  const auto middle = b.subspan(a.rows / 2 * rows.cols);
  const std::span<double> c =
      in.copy_array(input.trace_accesses ? Values(middle.first(3 * rows.cols))
                                         : input["c"]);
  function(a, rows, c.data());
  Numbers result(c.begin(), c.end());
  if (input.trace_accesses) {
    function(a, rows, middle.data());
    result.push_back(std::equal(c.begin(), c.end(), middle.begin()) ? 0 : 1);
  }
  return result;
}

template <typename Function>
Numbers call_as(void* address, const Input& input) {
  return call_typed(reinterpret_cast<Function*>(address), input);
}

}  // namespace

Numbers call_function(void* address, const std::string& name,
                      const Input& input) {
  using namespace exercise;
  static const std::map<std::string, Numbers (*)(void*, const Input&)>
      callers{{"predict_one", call_as<decltype(predict_one)>},
              {"compute_cost", call_as<decltype(compute_cost)>},
              {"compute_gradient", call_as<decltype(compute_gradient)>},
              {"descent_step", call_as<decltype(descent_step)>},
              {"fit_directly", call_as<decltype(fit_directly)>},
              {"z_scores", call_as<decltype(z_scores)>},
              {"unscale", call_as<decltype(unscale)>},
              {"polynomial_features", call_as<decltype(polynomial_features)>},
              {"steps_to_converge", call_as<decltype(steps_to_converge)>},
              {"choose_alpha", call_as<decltype(choose_alpha)>},
              {"scale_and_descend", call_as<decltype(scale_and_descend)>},
              {"simd_dot", call_as<decltype(simd_dot)>},
              {"fused_gradient", call_as<decltype(fused_gradient)>},
              {"standard_error", call_as<decltype(standard_error)>},
              {"ridge_gradient", call_as<decltype(ridge_gradient)>},
              {"add_tile", call_as<decltype(add_tile)>}};
  return callers.at(name)(address, input);
}

}  // namespace lanefit::checker
