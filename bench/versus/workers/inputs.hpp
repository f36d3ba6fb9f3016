// A benchmark's input data. The suite writes it to a file once, so every
// library gets identical doubles.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lanefit/model.hpp"

namespace lanefit::bench {

// A dot product has one column: its two vectors are x and y.
struct Shape {
  std::size_t rows = 0;
  std::size_t cols = 0;
  bool unaligned = false;  // x and y start 8 bytes into a cache line
  std::string name;
  bool dependent = false;  // the columns are nearly copies of one another

  // Whether a solver is slow enough on it to need fewer runs.
  bool is_large() const { return rows * cols >= 1'000'000; }

  double count_bytes() const {
    return static_cast<double>(rows * cols * sizeof(double));
  }
};

struct Task {
  std::string job;
  std::string implementation;
  Shape shape;
  int threads = 1;
  int file = -1;                   // a descriptor that workers inherit
  std::vector<double> parameters;  // the job's own, such as alpha
};

// A task as a worker's command-line arguments, and back.
std::vector<std::string> serialize_task(const Task& task);
Task parse_task(const std::vector<std::string>& arguments);

class Inputs {
 public:
  // Reads x, y, w and b from the task's file, unless that holds text. All
  // libraries get Matrix's memory: cache-line aligned, and in huge pages.
  explicit Inputs(Task definition, bool text = false);
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;

  Task task;
  MatrixView x;
  Values y;
  Model model;  // y is its predictions, plus noise

 private:
  Matrix x_storage_;
  Matrix y_storage_;
};

// Writes the file that Inputs reads.
void write_inputs(int file, MatrixView x, Values y, const Model& model);

}  // namespace lanefit::bench
