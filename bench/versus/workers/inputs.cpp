#include "workers/inputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <stdexcept>
#include <utility>

#include "workers/channel.hpp"

namespace lanefit::bench {

std::vector<std::string> serialize_task(const Task& task) {
  std::vector<std::string> arguments{task.job,
                                     task.implementation,
                                     std::to_string(task.shape.rows),
                                     std::to_string(task.shape.cols),
                                     task.shape.unaligned ? "1" : "0",
                                     task.shape.name,
                                     std::to_string(task.threads),
                                     std::to_string(task.file)};
  for (const double parameter : task.parameters) {
    arguments.push_back(fmt::format("{}", parameter));
  }
  return arguments;
}

Task parse_task(const std::vector<std::string>& arguments) {
  Task task{.job = arguments.at(0),
            .implementation = arguments.at(1),
            .shape = {.rows = std::stoul(arguments.at(2)),
                      .cols = std::stoul(arguments.at(3)),
                      .unaligned = arguments.at(4) == "1",
                      .name = arguments.at(5)},
            .threads = std::stoi(arguments.at(6)),
            .file = std::stoi(arguments.at(7))};
  for (std::size_t i = 8; i < arguments.size(); ++i) {
    task.parameters.push_back(std::stod(arguments[i]));
  }
  return task;
}

Inputs::Inputs(Task definition, bool text) : task(std::move(definition)) {
  if (text) return;
  const std::size_t m = task.shape.rows;
  const std::size_t n = task.shape.cols;
  const std::size_t offset = task.shape.unaligned ? 1 : 0;
  x_storage_ = Matrix(offset + m * n, 1);
  y_storage_ = Matrix(offset + m, 1);
  const auto x_values = x_storage_.values().subspan(offset);
  const auto y_values = y_storage_.values().subspan(offset);
  model.w.resize(n);

  lseek(task.file, 0, SEEK_SET);
  if (!read_doubles(task.file, x_values) ||
      !read_doubles(task.file, y_values) ||
      !read_doubles(task.file, model.w) ||
      !read_doubles(task.file, {&model.b, 1})) {
    throw std::runtime_error("the file of inputs is too short");
  }
  x = {x_values.data(), m, n};
  y = y_values;
}

void write_inputs(int file, MatrixView x, Values y, const Model& model) {
  for (const Values part :
       {x.values(), y, Values(model.w), Values(&model.b, 1)}) {
    write_bytes(file, std::as_bytes(part));
  }
}

}  // namespace lanefit::bench
