#include "runtime/parallel.hpp"

#include <ctime>
#include <exception>
#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "lanefit/machine.hpp"

#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>
#endif

namespace lanefit {

ParallelBackoff& get_parallel_backoff() {
  thread_local ParallelBackoff backoff;
  return backoff;
}

#ifdef _OPENMP
namespace {

using Clock = ParallelBackoff::Clock;

// OpenMP keeps the threads of the caller's last team, and no others.
thread_local int last_team_size = 1;

// Starts up to `count` threads at once, and returns how many it could.
int probe_threads(int count) {
  std::mutex mutex;
  std::vector<std::future<void>> started;
  const std::lock_guard hold_all(mutex);  // released before they are joined
  try {
    while (std::ssize(started) < count) {
      started.push_back(std::async(std::launch::async, [&] {
        const std::lock_guard wait_for_rest(mutex);
      }));
    }
  } catch (const std::system_error&) {
    return static_cast<int>(started.size());
  }
  return count;
}

// fork copies only the thread that calls it, and g++'s OpenMP would wait in
// the child for the rest of its team. So stop the worker threads before each
// fork. Parent and child then start one of their own when they next need it.
[[maybe_unused]] const int fork_handler = pthread_atfork(
    [] {
      omp_pause_resource_all(omp_pause_soft);
      last_team_size = 1;
    },
    nullptr, nullptr);

// A clock that stops while this thread is descheduled.
Clock::duration get_thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) +
         std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

int count_startable_threads() {
  int thread_count = threads();
  if (thread_count > last_team_size) {
    // One more than is needed, as a margin.
    const int needed = thread_count - last_team_size,
              possible = probe_threads(needed + 1);
    if (possible <= needed) {
      thread_count = last_team_size + std::max(possible - 1, 0);
      // A joined thread counts against the limit for a moment longer.
      std::this_thread::sleep_for(
          std::chrono::milliseconds(possible > 1 ? 2 : 0));
    }
  }
  if (thread_count > 1) last_team_size = thread_count;
  return thread_count;
}

bool try_run_parallel(std::size_t count,
                      const std::function<void(std::size_t)>& work) {
  ParallelBackoff& backoff = get_parallel_backoff();
  if (threads() == 1 || !backoff.should_parallelize(Clock::now()))
    return false;
  const int thread_count = count_startable_threads();
  if (thread_count == 1) return false;
  const auto start = Clock::now();

  auto time_per_block = Clock::duration::zero();
  std::exception_ptr failure;  // an exception may not leave a thread
#pragma omp parallel num_threads(thread_count)
  {
    const auto cpu_start = get_thread_cpu_time();
    Clock::rep block_count = 0;
    // A static schedule gives a core the same rows on every call, and they
    // may still be in its cache.
#pragma omp for schedule(static) nowait
    for (std::size_t index = 0; index < count; ++index) {
      try {
        work(index);
      } catch (...) {
#pragma omp critical
        failure = std::current_exception();
      }
      ++block_count;
    }
    // The calling thread's time per block estimates the serial time.
#pragma omp master
    time_per_block = (get_thread_cpu_time() - cpu_start) / block_count;
  }
  if (failure) std::rethrow_exception(failure);
  const auto end = Clock::now();
  const auto serial_time = time_per_block * static_cast<Clock::rep>(count);
  backoff.record_time_saved(serial_time - (end - start), end);
  return true;
}

#else

int count_startable_threads() {
  return 1;
}

bool try_run_parallel(std::size_t /*count*/,
                      const std::function<void(std::size_t)>& /*work*/) {
  return false;
}

#endif

}  // namespace lanefit
