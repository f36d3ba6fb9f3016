#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/catch.hpp"
#include "tools/fit/workflow/json.hpp"

using namespace lanefit::workflow;
using Json = nlohmann::json;

struct Job {
  Request request;
  Solver solver = Solver::exact;
  std::string predict;  // the text of a second table
  std::optional<Penalty> ridge;
};

// What `fit --json` would print.
inline std::string run_fit(const Source& source, const Job& job) {
  const Problem problem = read_problem(source, job.request);
  const Fit fit = solve(problem, job.solver, job.ridge);
  Predictions predictions;
  if (!job.predict.empty()) {
    predictions =
        predict_file(make_text_source(job.predict, "new.csv"), problem, fit);
  }
  return to_json(problem, fit, predictions);
}

inline Json get_report(const Source& source, const Job& job = {}) {
  return Json::parse(run_fit(source, job));
}

inline Json get_report(const std::string& text, const Job& job = {}) {
  return get_report(make_text_source(text, "t.csv"), job);
}

inline std::string join_warnings(const Json& report) {
  std::string all;
  for (const Json& warning : report.at("warnings")) {
    all += warning.get<std::string>() + '\n';
  }
  return all;
}

// Relative, except that rounding may leave a trace where the answer is 0.
inline void check_close(const Json& value, const Json& expected,
                        double tolerance = 1e-10) {
  const double expected_value = expected.get<double>();
  CHECK_THAT(value.get<double>(),
             WithinRel(expected_value, tolerance) ||
                 WithinAbs(expected_value, expected_value == 0 ? 1e-9 : 0));
}
