// What differs between two runs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/results.hpp"

namespace lanefit::bench {

// The spread within one run excludes what varies between runs, such as the
// data's addresses and the load on the machine.
inline constexpr double noise_between_runs = 0.10;

struct Change {
  std::string name;
  kit::Timing before;
  kit::Timing now;
};

struct Changes {
  // Above the default if the controls themselves differ by more.
  double margin = noise_between_runs;
  std::vector<Change> beyond_noise;  // in increasing order of speedup
  std::size_t within_noise = 0;
  // Changed only as much as the peers, loops and ceilings of that shape.
  std::size_t due_to_machine = 0;
  std::size_t unreliable = 0;  // busy, noisy or a single sample
  std::size_t only_before = 0;
  std::size_t only_now = 0;
};

Changes find_changes(const Results& before, const Results& now);

}  // namespace lanefit::bench
