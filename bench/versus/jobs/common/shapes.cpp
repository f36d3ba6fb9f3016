#include "jobs/common/shapes.hpp"

#include <fmt/format.h>

#include <random>
#include <sstream>
#include <stdexcept>

#include "kit/program/command_line.hpp"

namespace lanefit::bench {
namespace {

// Unlike the standard distributions, this gives the same sequence on every
// platform, so reports from two machines can be compared.
std::size_t draw_integer(std::mt19937_64& engine, std::size_t min,
                         std::size_t max) {
  return min + engine() % (max - min + 1);
}

// Names a random shape of up to 40 columns for each of `value_counts`, which
// are chosen to fit L2, L3 and neither. Every other one is odd and unaligned.
std::string draw_shapes(std::size_t seed,
                        const std::vector<std::size_t>& value_counts) {
  std::mt19937_64 engine(seed);
  std::string names;
  bool is_odd = true;
  for (const std::size_t values : value_counts) {
    const std::size_t cols = is_odd ? 2 * draw_integer(engine, 0, 19) + 1
                                    : draw_integer(engine, 1, 40);
    const std::size_t rows = draw_integer(engine, values, 2 * values) / cols;
    names += fmt::format(" {}x{}{}", rows, cols, is_odd ? "u" : "");
    is_odd = !is_odd;
  }
  return names;
}

std::vector<Shape> list_shapes_up_to(const RunConfig& config,
                                     const std::string& widest) {
  return select_shapes(
      config, draw_shapes(config.seed, {2'000}),
      "100x4 1000000x16" + draw_shapes(config.seed, {30'000}),
      "100x4 20000x8 4000000x4 1000000x16 200000x100 20000x1000 " + widest +
          draw_shapes(config.seed, {30'000, 500'000, 8'000'000}));
}

}  // namespace

Shape parse_shape(const std::string& name) {
  constexpr std::size_t max_values = 1'000'000'000;  // BLAS has 32-bit sizes
  std::string sizes = name;
  const auto remove_suffix = [&](char suffix) {
    const bool has_suffix = sizes.ends_with(suffix);
    if (has_suffix) sizes.pop_back();
    return has_suffix;
  };
  const bool dependent = remove_suffix('d');
  const bool unaligned = remove_suffix('u');
  const std::size_t separator = sizes.find('x');
  try {
    const std::size_t rows =
        kit::parse_count(sizes.substr(0, separator), 2, max_values);
    const std::size_t cols =
        separator == std::string::npos
            ? 1
            : kit::parse_count(sizes.substr(separator + 1), 1,
                               max_values / rows);
    return {rows, cols, unaligned,
            fmt::format("{}x{}{}{}", rows, cols, unaligned ? "u" : "",
                        dependent ? "d" : ""),
            dependent};
  } catch (const std::invalid_argument&) {
    throw std::invalid_argument(fmt::format(
        "\"{}\" is not a shape: give ROWSxCOLUMNS, such as 20000x8, with at "
        "least 2 rows and at most a billion values",
        name));
  }
}

std::vector<Shape> flatten_shapes(std::vector<Shape> shapes) {
  for (Shape& shape : shapes) {
    const std::size_t length = shape.rows * shape.cols;
    shape = {length, 1, shape.unaligned,
             std::to_string(length) + (shape.unaligned ? "u" : "")};
  }
  return shapes;
}

std::vector<Shape> select_shapes(const RunConfig& config,
                                 const std::string& smoke,
                                 const std::string& quick,
                                 const std::string& full) {
  if (!config.custom_shapes.empty()) return config.custom_shapes;
  std::istringstream names(config.mode == RunMode::smoke   ? smoke
                           : config.mode == RunMode::quick ? quick
                                                           : full);
  std::vector<Shape> shapes;
  for (std::string name; names >> name;)
    shapes.push_back(parse_shape(name));
  return shapes;
}

std::vector<Shape> list_matrix_shapes(const RunConfig& config) {
  return list_shapes_up_to(config, "256x100000");
}

std::vector<Shape> list_solver_shapes(const RunConfig& config) {
  return list_shapes_up_to(config, "256x4000");
}

std::vector<Shape> list_vector_shapes(const RunConfig& config) {
  std::mt19937_64 engine(config.seed);
  const std::size_t short_length = 2 * draw_integer(engine, 1, 7) + 1;
  const std::size_t long_length = 2 * draw_integer(engine, 100, 400) + 1;
  return flatten_shapes(select_shapes(
      config, "4", "4 1000 100000 10000000",
      fmt::format("4 {}u 16 100 {}u 1000 10000 100000 1000000 10000000",
                  short_length, long_length)));
}

}  // namespace lanefit::bench
