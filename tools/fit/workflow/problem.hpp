// From a file to the x and y of a regression.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "lanefit/split.hpp"
#include "tools/fit/workflow/design.hpp"
#include "tools/fit/workflow/files.hpp"
#include "tools/fit/workflow/request.hpp"

namespace lanefit::workflow {

struct Problem {
  // The file as a whole.
  std::string file;
  table::ReadOptions reading;
  std::vector<table::Expectation> expected;  // one for each column
  table::Separator separator = table::Separator::comma;
  bool has_header = false;
  std::size_t rows_read = 0;
  std::size_t columns_read = 0;

  // What is used of it.
  std::string target;
  Design design;
  Dataset data;
  std::vector<std::uint32_t> lines;  // of each of its rows in the file
  Warnings warnings;
};

Problem read_problem(const Source& source, const Request& request);

}  // namespace lanefit::workflow
