// From the command line to a fitted table. `fit` and lesson 20 both start
// here.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kit/page/document.hpp"
#include "tools/fit/workflow/predictions.hpp"

namespace lanefit::workflow {

struct Options {
  std::string file;
  Request request;
  std::vector<std::string> skip;
  std::string solver = "exact";
  std::optional<Penalty> ridge;
  std::string predict;
  bool json = false;
};

struct Analysis {
  Options options;
  bool uses_ames = true;  // no file was given
  Problem problem;
  Fit fit;
  Predictions predictions;
};

// Gives `page` the options of `fit`, and fills in `analysis` before the page
// opens. With --json, that prints the results and there is no page.
void register_analysis(kit::Document& page, Analysis& analysis);

}  // namespace lanefit::workflow
