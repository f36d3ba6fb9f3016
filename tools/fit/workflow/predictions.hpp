// Applies a fit to the rows of a second file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/fit/workflow/fit.hpp"

namespace lanefit::workflow {

struct Predictions {
  std::string file;
  std::vector<std::uint32_t> lines;  // of each row in that file
  std::vector<double> values;  // NaN where there is no answer; see `warnings`
  Warnings warnings;
};

// Columns are matched by name, and any others ignored.
Predictions predict_file(const Source& source, const Problem& problem,
                         const Fit& fit);

}  // namespace lanefit::workflow
