#include "kit/timing/contention.hpp"

#include <algorithm>
#include <future>
#include <map>

#include "lanefit/machine.hpp"

namespace lanefit::kit {
namespace {

// A thread that shares its core with one other gets a half to two thirds.
constexpr double min_core_fraction = 0.8;

// Spins for that long, and returns the fraction of it spent on a core.
double spin_for(double seconds) {
  const double start = read_clock(CLOCK_MONOTONIC);
  const double used = read_clock(CLOCK_THREAD_CPUTIME_ID);
  double elapsed = 0.0;
  while (elapsed < seconds) {
    elapsed = read_clock(CLOCK_MONOTONIC) - start;
  }
  return (read_clock(CLOCK_THREAD_CPUTIME_ID) - used) / elapsed;
}

// More threads than this contend with one another, and that is not the
// machine's doing.
int count_usable_cores() {
  const int chosen = threads();
  set_threads(0);
  const int all = threads();
  set_threads(chosen);
  return all;
}

}  // namespace

double read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) +
         1e-9 * static_cast<double>(time.tv_nsec);
}

double probe_core_availability(int threads) {
  const auto spin = [] {
    spin_for(0.015);  // the system needs a moment to spread the threads out
    return spin_for(0.04);
  };
  // A thread that cannot be started is deferred, and runs here.
  std::vector<std::future<double>> fractions(
      std::min(threads, count_usable_cores()));
  for (auto& fraction : fractions)
    fraction = std::async(std::launch::async | std::launch::deferred, spin);
  double sum = 0.0;
  for (auto& fraction : fractions)
    sum += fraction.get();
  return sum / static_cast<double>(fractions.size());
}

void mark_contended(std::span<Timing> timings,
                    const std::function<double(int)>& probe) {
  constexpr double min_threaded_seconds = 5e-6;
  std::map<int, double> availability;  // by the number of threads
  for (Timing& timing : timings) {
    timing.busy = timing.cores > 0 && timing.cores < min_core_fraction;
    if (timing.busy || timing.cores == 0 ||
        timing.seconds < min_threaded_seconds ||
        timing.cores >= min_core_fraction * timing.threads)
      continue;
    if (!availability.contains(timing.threads))
      availability[timing.threads] = probe(timing.threads);
    timing.busy = availability[timing.threads] < min_core_fraction;
  }
}

}  // namespace lanefit::kit
