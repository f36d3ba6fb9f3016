// What the user asks for. The workflow answers in three steps, each of which
// throws table::InputError for what it cannot use:
//
//   const Problem problem = read_problem(open_source("old.csv"), request);
//   const Fit fit = solve(problem, Solver::exact);
//   const auto answers = predict_file(open_source("new.csv"), problem, fit);
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/fit/table/reader.hpp"

namespace lanefit::workflow {

inline constexpr int max_degree = 20;
inline constexpr std::size_t max_features = 2'000;  // powers and all

// A column is given by its name, in any letter case, or its number from 1.
struct Request {
  std::string target;                 // empty for the last column of numbers
  std::vector<std::string> features;  // empty for all the other such columns
  std::vector<std::string> categories;
  std::vector<std::string> drop;
  std::vector<std::string> missing;  // each TEXT or COL=TEXT
  int degree = 1;
  table::ReadOptions reading;
};

using Warnings = std::vector<std::string>;

}  // namespace lanefit::workflow
