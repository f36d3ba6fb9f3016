// Describes this machine, and finds its installed peers.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobs/common/job.hpp"
#include "kit/timing/python.hpp"
#include "report/results.hpp"

namespace lanefit::bench {

using Command = std::vector<std::string>;

void describe_machine(Results& results);

// Looks for each library when it is first needed. Its version then goes into
// `results.machine`, or the reason why it is missing into `results.skipped`.
class LibraryFinder {
 public:
  explicit LibraryFinder(Results& results) : results_(results) {}

  // The command that starts the worker of `implementation`. Empty if one of
  // its dependencies is missing.
  Command find_worker(const Implementation& implementation);

 private:
  Command probe_library(const Library& library);

  Results& results_;
  std::map<std::string_view, Command> workers_;
  std::optional<std::string> python_ = kit::find_python();
};

}  // namespace lanefit::bench
