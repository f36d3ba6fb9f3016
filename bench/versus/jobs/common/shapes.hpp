// The sizes that the suite times.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "workers/inputs.hpp"

namespace lanefit::bench {

enum class RunMode { smoke, quick, full };

struct RunConfig {
  RunMode mode = RunMode::full;
  std::size_t seed = 1;
  std::vector<Shape> custom_shapes;  // if any, they replace the defaults
};

// Parses a name such as "1000x16", which may end in "u" (unaligned) and then
// "d" (nearly dependent columns). Throws std::invalid_argument.
Shape parse_shape(const std::string& name);

// The same values in one column, named "16000" or "16000u".
std::vector<Shape> flatten_shapes(std::vector<Shape> shapes);

// Fixed shapes, and then some drawn from the seed: code that is tuned only
// on round numbers is often slow on the rest.
std::vector<Shape> list_matrix_shapes(const RunConfig& config);
std::vector<Shape> list_vector_shapes(const RunConfig& config);

// For jobs that take O(mn²) or many passes: the widest shape is narrower.
std::vector<Shape> list_solver_shapes(const RunConfig& config);

// `config.custom_shapes` if there are any, or else the shapes for its mode.
// Each argument is a list of names, separated by spaces.
std::vector<Shape> select_shapes(const RunConfig& config,
                                 const std::string& smoke,
                                 const std::string& quick,
                                 const std::string& full);

}  // namespace lanefit::bench
