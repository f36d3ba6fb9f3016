// A worker is a process that runs one benchmark for the suite. Each gets its
// own, because the idle threads of one library spin against the next one's,
// and because a process's peak memory never falls.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "workers/kernel.hpp"

namespace lanefit::bench {

// The worker's side of channel.hpp.
void serve_requests(int socket, const Kernel& kernel);

// Implements `main`: `arguments` are `--describe`, or a socket and a Task.
// An exception gives one line on standard error and status 1.
int run_worker(const std::vector<std::string>& arguments,
               const std::function<std::string()>& describe,
               const std::function<void(int socket, const Task&)>& work);

// The same for a peer, whose kernels are named "job/implementation".
int run_peer_worker(const std::vector<std::string>& arguments,
                    const std::function<std::string()>& describe,
                    const std::map<std::string, Prepare>& kernels);

}  // namespace lanefit::bench
