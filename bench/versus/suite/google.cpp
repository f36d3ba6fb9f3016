#include "suite/google.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <regex>
#include <sstream>
#include <stdexcept>

namespace lanefit::bench {
namespace {

using Reporter = benchmark::BenchmarkReporter;

// The worker's CPU time is passed as a counter, so that it is aggregated too.
// This moves it into the CPU column.
template <class Base>
struct WorkerTimeReporter : Base {
  using Base::Base;

  void ReportRuns(const std::vector<Reporter::Run>& given) override {
    std::vector<Reporter::Run> runs = given;
    for (Reporter::Run& run : runs) {
      const bool percentage = run.run_type == Reporter::Run::RT_Aggregate &&
                              run.aggregate_unit == benchmark::kPercentage;
      run.cpu_accumulated_time =
          run.counters["cpu"] *
          (percentage ? 1 : static_cast<double>(run.iterations));
      run.counters.clear();
      // Omits the iteration count, so that names match between runs.
      run.run_name = {.function_name = run.run_name.function_name};
    }
    Base::ReportRuns(runs);
  }
};

// CSV is deprecated, but its flag still works.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
std::unique_ptr<Reporter> make_reporter(const std::string& format) {
  using benchmark::ConsoleReporter;
  if (format == "json") {
    return std::make_unique<WorkerTimeReporter<benchmark::JSONReporter>>();
  }
  if (format == "csv") {
    return std::make_unique<WorkerTimeReporter<benchmark::CSVReporter>>();
  }
  return std::make_unique<WorkerTimeReporter<ConsoleReporter>>(
      ConsoleReporter::OO_None);
}
#pragma GCC diagnostic pop

// Registers a benchmark that replays the recorded samples of `each`.
void register_replay(const Measurement& each) {
  const auto replay_samples = [&each, next = std::make_shared<std::size_t>()](
                                  benchmark::State& state) {
    const std::vector<double>& samples = each.timing.samples;
    const double seconds = samples[(*next)++ % samples.size()];
    while (state.KeepRunningBatch(state.max_iterations)) {
      state.SetIterationTime(seconds * static_cast<double>(each.calls));
    }
    // The cores used are known only as a mean over the samples.
    state.counters["cpu"] = seconds * each.timing.cores;
  };
  benchmark::RegisterBenchmark(each.name().c_str(), replay_samples)
      ->UseManualTime()
      ->Iterations(each.calls)
      ->Repetitions(static_cast<int>(each.timing.samples.size()));
}

}  // namespace

GoogleFlags::GoogleFlags(std::vector<char*>& arguments)
    : flags_{arguments.at(0)} {
  const auto is_flag = [](std::string_view argument) {
    return argument.starts_with("--benchmark_");
  };
  std::copy_if(arguments.begin(), arguments.end(), std::back_inserter(flags_),
               is_flag);
  std::erase_if(arguments, is_flag);
}

void GoogleFlags::parse_flags() {
  // Google Benchmark keeps a pointer to the name, and removes what it knows.
  static std::vector<char*> unknown;
  unknown = flags_;
  int count = static_cast<int>(unknown.size());
  unknown.push_back(nullptr);
  benchmark::Initialize(&count, unknown.data(), [] {
    throw std::invalid_argument("Google Benchmark rejects a flag's value");
  });
  if (count > 1) {
    throw std::invalid_argument(fmt::format(
        "Google Benchmark rejects {}; its flags are --benchmark_NAME=VALUE",
        unknown[1]));
  }
}

std::optional<std::string> GoogleFlags::get_value(
    std::string_view name) const {
  const std::string prefix = fmt::format("--benchmark_{}", name);
  std::optional<std::string> found;
  for (const std::string_view flag : flags_) {
    if (flag == prefix) found = "true";
    if (flag.starts_with(prefix + "="))
      found = flag.substr(prefix.size() + 1);
  }
  return found;
}

bool GoogleFlags::matches_filter(const std::string& name) const try {
  const std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") return true;
  const bool negative = filter.starts_with('-');
  const std::regex pattern(filter.substr(negative ? 1 : 0),
                           std::regex::extended);
  return std::regex_search(name, pattern) != negative;
} catch (const std::regex_error&) {
  throw std::invalid_argument(
      "--benchmark_filter is not a regular expression");
}

void GoogleFlags::write_results(const Results& results) const {
  const auto format = get_value("format");
  const bool to_file = !get_value("out").value_or("").empty();
  if (results.measurements.empty() || (!format && !to_file)) return;
  for (const Measurement& each : results.measurements) {
    register_replay(each);
  }
  const auto screen = make_reporter(format.value_or("console"));
  std::ostringstream discarded;
  if (!format) {
    screen->SetOutputStream(&discarded);
    screen->SetErrorStream(&discarded);
  }
  const auto file = make_reporter(get_value("out_format").value_or("json"));
  benchmark::RunSpecifiedBenchmarks(screen.get(),
                                    to_file ? file.get() : nullptr, "all");
  benchmark::ClearRegisteredBenchmarks();
}

}  // namespace lanefit::bench
