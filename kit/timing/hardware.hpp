// The facts about this machine that explain a timing.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace lanefit::kit {

struct Cache {
  int level = 0;          // 1 is the smallest and fastest
  std::size_t bytes = 0;  // of one such cache
  int shared_by = 0;      // how many logical cores use it; 0 if unknown
};

struct Hardware {
  std::string cpu;     // its name, or else its architecture
  int cores = 1;       // logical cores, whether or not we may use them all
  double hertz = 0.0;  // the nominal clock; a busy core may run faster
  // Those that hold data, smallest first. Some systems do not tell.
  std::vector<Cache> caches;
};

const Hardware& hardware();

// The caches of a Mac's fastest cores, or none if macOS does not tell them
// apart. `sysctl` gives the value of a name, and 0 for an unknown one.
std::vector<Cache> performance_core_caches(
    const std::function<std::size_t(const std::string&)>& sysctl);

// "L1 48 KiB, L2 1 MiB, L3 32 MiB", or "unknown".
std::string describe_caches(const std::vector<Cache>& caches);

}  // namespace lanefit::kit
