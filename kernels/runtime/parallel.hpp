// Parallel loops, with a backoff to serial execution when they are slower.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>

namespace lanefit {

// A parallel loop is as slow as its slowest thread, and one that shares its
// core with another process can be descheduled for milliseconds. So the time
// that parallel loops save is added to a budget. When that is negative, loops
// run serially for eight times the deficit, and then try again.
class ParallelBackoff {
 public:
  using Clock = std::chrono::steady_clock;

  // The default `max_budget` covers starting the threads, or one preemption.
  explicit ParallelBackoff(
      Clock::duration max_budget = std::chrono::milliseconds(4))
      : max_budget_(max_budget), budget_(max_budget) {}

  bool should_parallelize(Clock::time_point now) const {
    return now >= serial_until_;
  }

  void record_time_saved(Clock::duration saved, Clock::time_point now) {
    constexpr Clock::duration max_backoff = std::chrono::seconds(1);
    budget_ = std::min(budget_ + saved, max_budget_);
    if (budget_.count() < 0) {
      serial_until_ = now + std::min(-8 * budget_, max_backoff);
      budget_ = {};
    }
  }

 private:
  Clock::duration max_budget_;
  Clock::duration budget_;
  Clock::time_point serial_until_;
};

// The calling thread's backoff state.
ParallelBackoff& get_parallel_backoff();

// threads(), or as many of them as the system will let the next parallel
// region start. OpenMP ends the process if it cannot start one.
int count_startable_threads();

// Calls work(0) … work(count − 1) on threads() threads. Returns false, with
// nothing done, if one thread would be faster.
bool try_run_parallel(std::size_t count,
                      const std::function<void(std::size_t)>& work);

}  // namespace lanefit
