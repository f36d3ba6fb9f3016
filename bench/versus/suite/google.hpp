// Google Benchmark's flags and output formats. It does not do the timing: it
// would measure only this process, which waits for the workers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/results.hpp"

namespace lanefit::bench {

class GoogleFlags {
 public:
  // Moves each --benchmark_NAME argument out of `arguments`.
  explicit GoogleFlags(std::vector<char*>& arguments);

  // Throws std::invalid_argument for a flag that Google Benchmark rejects.
  void parse_flags();

  // What follows the "=" of --benchmark_NAME, or "true" if there is none.
  std::optional<std::string> get_value(std::string_view name) const;

  // Whether --benchmark_filter lets the benchmark of that name run.
  bool matches_filter(const std::string& name) const;

  // Writes the results as --benchmark_format and --benchmark_out ask.
  void write_results(const Results& results) const;

 private:
  std::vector<char*> flags_;
};

}  // namespace lanefit::bench
