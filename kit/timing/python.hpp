// The same dot product in Python, where there is one with NumPy.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/timing.hpp"

namespace lanefit::kit {

// The interpreter that LANEFIT_PYTHON names, if that is set; otherwise
// python3 on the PATH, then /usr/bin/python3. Empty if it has no NumPy.
std::optional<std::string> find_python();

// The "NAME=value" settings that hold NumPy, or any BLAS, to that many
// threads.
std::vector<std::string> thread_limits(int threads);

struct PythonDot {
  std::string python_version;
  std::string numpy_version;
  // np.dot keeps one running sum, as the reference BLAS does: no SIMD.
  bool numpy_is_scalar = false;
  double loop_answer = 0.0;
  double numpy_answer = 0.0;
  Timing loop;   // one sample: at ten million it takes seconds
  Timing numpy;  // np.dot
};

// Runs the loop of python_dot.py, and np.dot on at most `threads` threads,
// over numpy_vectors(length). Empty if no Python with NumPy could do so.
std::optional<PythonDot> time_python_dot(int threads,
                                         std::size_t length = ten_million);

}  // namespace lanefit::kit
