#include "suite/run.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "kit/page/renderer.hpp"
#include "kit/text/text.hpp"
#include "suite/group.hpp"

namespace lanefit::bench {
namespace {

// Google Benchmark's flags override the defaults of `mode`.
SamplingOptions choose_sampling(RunMode mode, const GoogleFlags& flags) {
  SamplingOptions sampling{.only_verify = mode == RunMode::smoke};
  if (mode == RunMode::quick) {
    sampling = {.sample_seconds = 0.004,
                .max_samples = 5,
                .min_samples = 2,
                .seconds = 0.1};
  }
  if (const auto count = flags.get_value("repetitions")) {
    sampling.min_samples = sampling.max_samples =
        std::max(1, std::stoi(*count));
  }
  if (const auto time = flags.get_value("min_time")) {
    if (time->ends_with('x')) {
      sampling.calls = std::stoll(*time);
    } else {
      sampling.sample_seconds = std::max(1e-9, std::stod(*time));
    }
  }
  return sampling;
}

// Reports a user kernel's error once: if it has no measurement for `each`,
// removes its earlier measurements and its `pending` cases.
void drop_if_failed(const Case& each, std::vector<Case>& pending,
                    Results& results) {
  if (std::ranges::count(results.measurements, each.measurement.name(),
                         &Measurement::name) > 0)
    return;
  const auto is_same_kernel = [&](const Measurement& other) {
    return other.implementation == each.measurement.implementation;
  };
  std::erase_if(results.measurements, is_same_kernel);
  std::erase_if(pending, [&](const Case& other) {
    return is_same_kernel(other.measurement);
  });
  if (std::ranges::none_of(pending, &Case::is_user_kernel)) pending.clear();
}

// On a terminal each line overwrites the last; a log gets every line.
void show_progress(const std::string& line) {
  if (isatty(STDERR_FILENO) != 0) {
    const auto width = static_cast<std::size_t>(
        kit::page::get_terminal_style(true).width - 1);
    fmt::print(stderr, "\r{}\r",
               kit::pad_right(kit::truncate_text(line, width), width));
  } else if (!line.empty()) {
    fmt::print(stderr, "{}\n", line);
  }
}

}  // namespace

void run_cases(std::vector<Case> cases, const RunConfig& config,
               const GoogleFlags& flags, Results& results) {
  const SamplingOptions sampling = choose_sampling(config.mode, flags);
  const std::size_t case_count = cases.size();
  while (!cases.empty()) {
    const Measurement first = cases.front().measurement;
    show_progress(fmt::format("[{}/{}] {} {}", case_count - cases.size() + 1,
                              case_count, first.job, first.shape.name));
    const auto end = std::ranges::find_if(cases, [&](const Case& each) {
      return each.measurement.job != first.job ||
             each.measurement.shape.name != first.shape.name;
    });
    const std::vector<Case> group(cases.begin(), end);
    cases.erase(cases.begin(), end);
    run_group(group, config.seed, sampling, results);
    for (const Case& each : group) {
      if (each.is_user_kernel) drop_if_failed(each, cases, results);
    }
  }
  show_progress("");
}

}  // namespace lanefit::bench
