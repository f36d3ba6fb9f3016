#include "workers/serve.hpp"

#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>

#include "kit/timing/contention.hpp"
#include "workers/channel.hpp"

namespace lanefit::bench {
namespace {

// Includes child processes, for jobs that run a whole program.
double get_cpu_seconds() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  double seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  for (const timeval& time : {children.ru_utime, children.ru_stime}) {
    seconds += static_cast<double>(time.tv_sec) +
               1e-6 * static_cast<double>(time.tv_usec);
  }
  return seconds;
}

struct Stopwatch {
  double used = get_cpu_seconds();
  double start = kit::read_clock(CLOCK_MONOTONIC);

  std::vector<double> read_sample() const {
    return {kit::read_clock(CLOCK_MONOTONIC) - start,
            get_cpu_seconds() - used};
  }
};

double get_peak_bytes(int who) {
#ifdef __APPLE__
  constexpr double unit = 1;
#else
  constexpr double unit = 1024;
#endif
  rusage usage{};
  getrusage(who, &usage);
  return unit * static_cast<double>(usage.ru_maxrss);
}

double get_peak_bytes() {
  return get_peak_bytes(RUSAGE_SELF) + get_peak_bytes(RUSAGE_CHILDREN);
}

}  // namespace

void serve_requests(int socket, const Kernel& kernel) {
  std::vector<double> first_call;
  const double bytes_before = get_peak_bytes();
  Stopwatch watch;
  send_message(socket, kernel.run_once([&] {
    first_call = watch.read_sample();
    first_call.push_back(get_peak_bytes() - bytes_before);
  }));
  send_message(socket, first_call);

  while (const auto request = receive_message(socket)) {
    watch = {};
    kernel.run(static_cast<std::int64_t>(request->at(0)));
    send_message(socket, watch.read_sample());
  }
}

int run_worker(const std::vector<std::string>& arguments,
               const std::function<std::string()>& describe,
               const std::function<void(int, const Task&)>& work) {
  if (arguments.empty()) {
    std::fputs("This program is part of `./learn bench`.\n", stderr);
    return 2;
  }
  try {
    if (arguments[0] == "--describe") {
      std::puts(describe().c_str());
    } else {
      work(std::stoi(arguments[0]),
           parse_task({arguments.begin() + 1, arguments.end()}));
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

int run_peer_worker(const std::vector<std::string>& arguments,
                    const std::function<std::string()>& describe,
                    const std::map<std::string, Prepare>& kernels) {
  return run_worker(arguments, describe, [&](int socket, const Task& task) {
    const auto found = kernels.find(task.job + "/" + task.implementation);
    if (found == kernels.end()) {
      std::fputs(
          "its file in bench/versus/workers/ has no kernel for this job\n",
          stderr);
      std::exit(no_such_kernel);
    }
    const Inputs inputs(task);
    serve_requests(socket, found->second(inputs));
  });
}

}  // namespace lanefit::bench
