#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/common/job.hpp"
#include "kit/page/document.hpp"

namespace lanefit::bench {

struct Report {
  std::vector<const Job*> jobs;
  Results results;
  std::optional<Results> before;          // an earlier run to compare with
  std::vector<std::string> user_kernels;  // their names
  std::string output_directory;
};

enum class Length {
  brief,  // for the terminal
  full,   // with every measurement, and charts
};

void write_report(const Report& report, Length length, kit::Document& page);

// Writes bench.json, report.md and the charts to `report.output_directory`.
void save_report(const Report& report);

}  // namespace lanefit::bench
