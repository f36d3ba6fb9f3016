// The messages between the checker and the harness. The harness only calls
// the learner's function and records the result; the checker, in another
// process, grades it. So neither the function's output nor its exit status
// can be mistaken for a pass.
#pragma once

#include <cstddef>
#include <istream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "lanefit/model.hpp"

namespace lanefit::checker {

using std::size_t;
using Numbers = std::vector<double>;

struct Argument {
  std::string name;
  Numbers values;
  size_t cols = 0;         // above 0 for a matrix
  bool is_scalar = false;  // one number, and not a list of one

  auto tie_fields() { return std::tie(name, values, cols); }
};

// The arguments of one call, in the order of the function's parameters.
struct Input {
  std::vector<Argument> arguments;
  bool is_unaligned =
      false;  // arrays start one double past an aligned address
  bool is_edge_case = false;  // it has a rule of its own, as σ = 0 has
  // If set, the reply ends in 1 when x was read twice or a tile was stored
  // before its last row was read, and otherwise in 0.
  bool trace_accesses = false;
  size_t lanes = 1;  // doubles per vector, on the trial's target

  const Argument& at(const std::string& name) const {
    for (const Argument& argument : arguments) {
      if (argument.name == name) return argument;
    }
    throw std::logic_error("no argument is named " + name);
  }
  Numbers& operator[](const std::string& name) {
    return const_cast<Numbers&>(at(name).values);
  }
  const Numbers& operator[](const std::string& name) const {
    return at(name).values;
  }
  double get_scalar(const std::string& name) const {
    return at(name).values[0];
  }
  MatrixView get_matrix(const std::string& name) const {
    const Argument& a = at(name);
    return {a.values.data(), a.values.size() / a.cols, a.cols};
  }
  Model get_model() const { return {at("w").values, get_scalar("b")}; }
  auto tie_fields() {
    return std::tie(arguments, is_unaligned, trace_accesses);
  }
};
using Inputs = std::vector<Input>;

// The result of one call that returned.
struct Reply {
  Numbers values;
  // The length of each log after the call, which attributes text to calls.
  size_t output_offset = 0;
  size_t error_offset = 0;

  auto tie_fields() { return std::tie(values, output_offset, error_offset); }
};

// Flattens a model or a gradient: the weights' values, then b's.
inline Numbers append_bias(Numbers weights, double bias) {
  weights.push_back(bias);
  return weights;
}

// Writes `value` to an output stream, or reads it from an input stream, so
// that one function defines the format. Both processes run on one machine,
// so numbers are raw bytes. Returns false on an error or at the end of file.
template <typename Stream, typename T>
bool transfer_value(Stream& stream, T& value) {
  const auto transfer_bytes = [&](void* data, size_t size) {
    const auto count = static_cast<std::streamsize>(size);
    if constexpr (std::is_base_of_v<std::istream, Stream>) {
      stream.read(static_cast<char*>(data), count);
    } else {
      stream.write(static_cast<char*>(data), count);
    }
  };
  if constexpr (std::is_arithmetic_v<T>) {
    transfer_bytes(&value, sizeof value);
  } else if constexpr (requires { value.tie_fields(); }) {
    std::apply(
        [&](auto&... fields) { (transfer_value(stream, fields), ...); },
        value.tie_fields());
  } else if (size_t size = value.size(); transfer_value(stream, size)) {
    value.resize(size);
    if constexpr (std::is_arithmetic_v<typename T::value_type>) {
      transfer_bytes(value.data(), size * sizeof value[0]);
    } else {
      for (auto& element : value) {
        transfer_value(stream, element);
      }
    }
  }
  return stream.good();
}

// The files, in the exercise's work directory.
inline constexpr const char* inputs_file = "inputs.bin";
inline constexpr const char* replies_file = "replies.bin";
inline constexpr const char* output_log_file = "output.txt";
inline constexpr const char* error_log_file = "errors.txt";

// The harness's exit statuses. The error log has the details.
inline constexpr int threw_status = 91;
inline constexpr int not_loaded_status = 92;
inline constexpr int not_defined_status = 93;

// Resource limits of one run. A correct answer needs a fraction of each.
inline constexpr int max_cpu_seconds = 2;
inline constexpr int max_output_megabytes = 4;
inline constexpr int max_memory_megabytes = 512;

}  // namespace lanefit::checker
