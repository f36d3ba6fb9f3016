// A container often sees every core of its host, but is given the time of
// only a few. With more threads than that, Linux throttles them all for part
// of every 100 ms period.
#pragma once

#include <string>

namespace lanefit {

// The CPU time, in cores, that this process's control groups allow, rounded
// up, or max_threads if they set no limit. `root` is the file system's root
// directory.
int read_cpu_quota(const std::string& root = "");

}  // namespace lanefit
