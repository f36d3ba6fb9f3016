#include <fmt/format.h>
#include <unistd.h>

#include <iterator>
#include <random>
#include <stdexcept>

#include "jobs/common/job.hpp"
#include "kit/program/process.hpp"
#include "kit/timing/python.hpp"
#include "lanefit/machine.hpp"
#include "report/json.hpp"
#include "workers/channel.hpp"

namespace lanefit::bench {
namespace {

// The last column is exactly 50 + 1·x1 + 2·x2 + …, to the digits written.
constexpr std::size_t fit_intercept = 50;

void append_thousandths(std::string& text, std::size_t count, char end) {
  fmt::format_to(std::back_inserter(text), "{}.{:03}{}", count / 1000,
                 count % 1000, end);
}

void write_csv(int file, const Shape& shape, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::string text;
  for (std::size_t j = 1; j < shape.cols; ++j) {
    text += fmt::format("x{},", j);
  }
  text += "y\n";
  for (std::size_t i = 1; i <= shape.rows; ++i) {
    std::size_t y = 1000 * fit_intercept;
    for (std::size_t j = 1; j < shape.cols; ++j) {
      const std::size_t x = engine() % 1'000'000;
      y += j * x;
      append_thousandths(text, x, ',');
    }
    append_thousandths(text, y, '\n');
    if (text.size() > 1'000'000 || i == shape.rows) {
      write_bytes(file, std::as_bytes(std::span(text)));
      text.clear();
    }
  }
}

// The answer is the weights and the intercept, then the rows used.
Verifier make_fit_verifier(const Inputs& in) {
  const Shape shape = in.task.shape;
  Answer model;
  for (std::size_t j = 1; j < shape.cols; ++j) {
    model.push_back(static_cast<double>(j));
  }
  model.push_back(fit_intercept);
  return [shape, is_model_correct =
                     make_tolerance_verifier(model, 1e-6)](Values answer) {
    return answer.size() == shape.cols + 1 &&
           answer.back() == static_cast<double>(shape.rows) &&
           is_model_correct(answer.first(shape.cols));
  };
}

// Runs `command` with the CSV file's path appended. The file is unlinked, so
// it is opened through /dev/fd/N.
Kernel prepare_process(const Inputs& in, std::vector<std::string> command) {
  command.push_back(fmt::format("/dev/fd/{}", in.task.file));
  std::vector<std::string> pointers;
  for (std::size_t j = 1; j < in.task.shape.cols; ++j) {
    pointers.push_back(fmt::format("/weights/x{}", j));
  }
  pointers.insert(pointers.end(), {"/intercept", "/rows_used"});
  return {[command, file = in.task.file] {
            lseek(file, 0, SEEK_SET);
            auto result =
                kit::run_process(command, {.out = kit::Stream::capture});
            if (result.status != 0) {
              throw std::runtime_error(fmt::format(
                  "{} ended with status {}", command[0], result.status));
            }
            return result.output;
          },
          [pointers](const std::string& json) {
            return extract_numbers(json, pointers);
          }};
}

Implementation make_script_peer(const char* name,
                                std::vector<Library> dependencies) {
  return {.name = name,
          .prepare =
              [](const Inputs& in) {
                return prepare_process(
                    in, {kit::find_python().value_or("python3"),
                         kit::get_executable_directory() + "/fit.py",
                         in.task.implementation});
              },
          .dependencies = std::move(dependencies),
          .threads = Threads::all,
          .peer = true};
}

std::vector<Implementation> list_implementations(const Shape&) {
  return {make_script_peer("pandas", {{"pandas"}, library::sklearn}),
          make_script_peer("polars", {{"polars"}, library::numpy}),
          {.name = lanefit_name,
           .prepare =
               [](const Inputs& in) {
                 return prepare_process(
                     in, {kit::get_executable_directory() + "/../lanefit-fit",
                          "--json", "--simd", simd_target()});
               },
           .threads = Threads::all}};
}

}  // namespace

Job fit_job() {
  return {.description =
              "From a CSV file to a model: `./learn fit FILE --json` beside "
              "pandas with scikit-learn, and polars with NumPy's normal "
              "equations. All are timed as whole processes, start-up "
              "included, and their memory is the peak of the process. The "
              "last column is the target.",
          .shapes =
              [](const RunConfig& config) {
                std::vector<Shape> shapes = select_shapes(
                    config, "1000x17", "200000x17", "1000000x17 3000000x17");
                // Only these have a unique solution.
                std::erase_if(shapes, [](const Shape& shape) {
                  return shape.cols < 2 || shape.rows < 2 * shape.cols;
                });
                return shapes;
              },
          .write_data = write_csv,
          .text_input = true,
          .bytes = [](const Shape& shape) { return shape.count_bytes(); },
          .implementations = list_implementations,
          .reference = make_fit_verifier,
          .report_memory = true};
}

}  // namespace lanefit::bench
