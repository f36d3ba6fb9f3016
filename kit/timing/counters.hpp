// The CPU's own counts of what it did, where the system gives them out.
#pragma once

#include <functional>
#include <optional>

namespace lanefit::kit {

struct Counts {
  double cycles = 0.0;
  double instructions = 0.0;
};

// Counts `work` on the calling thread. Nothing, except on a Linux that has
// hardware counters and lets this user read them.
std::optional<Counts> count_on_hardware(const std::function<void()>& work);

}  // namespace lanefit::kit
