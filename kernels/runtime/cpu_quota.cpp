#include "runtime/cpu_quota.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>

#include "lanefit/machine.hpp"

namespace lanefit {
namespace {

// A group may use `quota` microseconds in each `period`. Where there is no
// limit, version 2 of control groups writes "max", and version 1 writes −1.
double read_cgroup_core_limit(const std::string& root,
                              const std::string& group) {
  double quota = 0.0, period = 0.0;
  if (!(std::ifstream(root + group + "/cpu.max") >> quota >> period)) {
    std::ifstream(root + "/cpu" + group + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(root + "/cpu" + group + "/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::ceil(quota / period) : max_threads;
}

}  // namespace

int read_cpu_quota(const std::string& root) {
  double cores = max_threads;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Each line is "number:controllers:/path/of/group". Version 2 names none.
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') &&
       std::getline(groups, controllers, ':') &&
       std::getline(groups, group);) {
    const bool limits_cpu =
        controllers.empty() ||
        ("," + controllers + ",").find(",cpu,") != std::string::npos;
    if (!limits_cpu) continue;
    // The limits of the groups above it hold too.
    for (group += '/'; group.starts_with('/');) {
      group.resize(group.rfind('/'));
      cores = std::min(
          cores, read_cgroup_core_limit(root + "/sys/fs/cgroup", group));
    }
  }
  return static_cast<int>(cores);
}

}  // namespace lanefit
