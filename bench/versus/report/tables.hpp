// The report's tables, and its chart. Each may be empty.
#pragma once

#include <string>

#include "kit/page/blocks.hpp"
#include "kit/plot/figure.hpp"
#include "report/changes.hpp"
#include "report/report.hpp"

namespace lanefit::bench {

// The machine and the libraries, with the values of an earlier run that
// differ.
kit::Table make_machine_table(const Report& report);

// For each shape and thread count: lanefit's time, and its speed over the
// best peer's and the ceiling's.
kit::Table make_ratio_table(const Results& results, const std::string& job);

// The single-thread ratios of that table, as bars.
kit::BarChart make_ratio_chart(const Results& results,
                               const std::string& job);

// Every measurement of `job` on `shape`, or on all shapes if that is empty.
kit::Table make_timing_table(const Results& results, const Job& job,
                             const std::string& shape);

// lanefit's speed over each peer's: the geometric mean over the shapes, and
// the minimum.
kit::Table make_peer_table(const Results& results);

// A row for each job: lanefit's speed over the best peer's, on the headline
// shape.
kit::Table make_summary_table(const Report& report);

// A user kernel on each shape, beside lanefit, OpenBLAS and the ceiling.
kit::Table make_user_kernel_table(const Results& results,
                                  const std::string& job,
                                  const std::string& kernel);

kit::Table make_change_table(const Changes& changes);

}  // namespace lanefit::bench
