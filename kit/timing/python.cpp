#include "kit/timing/python.hpp"

#include <cstdlib>
#include <iterator>
#include <sstream>
#include <vector>

#include "kit/program/process.hpp"
#include "kit/timing/measure.hpp"

namespace lanefit::kit {
namespace {

// python_dot.py is compiled in, so a lesson has no file to find.
constexpr const char* script =
#include "python_dot.inc"
    ;

ProcessResult run_python(const std::vector<std::string>& command,
                         int threads) {
  std::vector<std::string> environment = thread_limits(threads);
  // Otherwise `-c` would import modules from the reader's current folder.
  environment.emplace_back("PYTHONSAFEPATH=1");
  return run_process(command, {.out = Stream::capture,
                               .err = Stream::discard,
                               .environment = environment});
}

}  // namespace

std::vector<std::string> thread_limits(int threads) {
  const std::string count = std::to_string(threads);
  return {"OMP_NUM_THREADS=" + count, "OPENBLAS_NUM_THREADS=" + count,
          "MKL_NUM_THREADS=" + count, "VECLIB_MAXIMUM_THREADS=" + count};
}

std::optional<std::string> find_python() {
  std::vector<std::string> candidates{"python3", "/usr/bin/python3"};
  const char* chosen = std::getenv("LANEFIT_PYTHON");
  if (chosen != nullptr && *chosen != '\0') candidates = {chosen};
  for (const std::string& python : candidates) {
    if (run_python({python, "-c", "import numpy"}, 1).status == 0) {
      return python;
    }
  }
  return std::nullopt;
}

std::optional<PythonDot> time_python_dot(int threads, std::size_t length) {
  const std::optional<std::string> python = find_python();
  if (!python) return std::nullopt;
  const int samples = minimal_timing() ? 1 : Budget{}.max_samples;
  const ProcessResult result =
      run_python({*python, "-c", script, std::to_string(length),
                  std::to_string(samples)},
                 threads);

  std::istringstream words(result.output);
  PythonDot dot;
  std::size_t loop_samples = 0;
  words >> dot.python_version >> dot.numpy_version >> dot.numpy_is_scalar >>
      dot.loop_answer >> loop_samples;
  std::vector<double> loop_seconds;
  for (double seconds = 0.0;
       loop_seconds.size() < loop_samples && words >> seconds;) {
    loop_seconds.push_back(seconds);
  }
  words >> dot.numpy_answer;
  if (result.status != 0 || !words) return std::nullopt;
  dot.loop = summarize_samples(loop_seconds);
  dot.numpy = summarize_samples({std::istream_iterator<double>(words),
                                 std::istream_iterator<double>()});
  return dot;
}

}  // namespace lanefit::kit
