// Times code in this process:
//
//   const auto times = time_each({[&] { return plain::dot(a, b); },
//                                 [&] { return dot(a, b); }});
//   if (compare(times[1], times[0]) == Verdict::faster) ...
#pragma once

#include <benchmark/benchmark.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include "kit/timing/sampler.hpp"

namespace lanefit::kit {

// [repeat]
// Calls `work` `count` times. The compiler must assume that each result is
// read and that the inputs change, so it can neither drop a call nor reuse
// the last one's answer.
template <class Work>
void repeat(Work& work, std::int64_t count) {
  auto* inputs = &work;
  benchmark::DoNotOptimize(inputs);
  for (std::int64_t i = 0; i < count; ++i) {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      benchmark::ClobberMemory();
    } else {
      auto result = work();
      benchmark::DoNotOptimize(result);
    }
  }
}
// [/repeat]

// Something to time. Any callable converts to it. The loop is compiled
// around the callable, so that a job of a nanosecond is not buried under the
// cost of calling a std::function.
struct Timed {
  template <std::invocable Work>
  Timed(Work work, std::function<void()> set_up = {})
      : run([work = std::move(work)](std::int64_t count) mutable {
          repeat(work, count);
        }),
        before(std::move(set_up)) {}

  std::function<void(std::int64_t count)> run;
  // Runs untimed before each sample: the place for set_threads or
  // set_simd_target, since the samples of different jobs take turns.
  std::function<void()> before;
};

// One Timing for each job, in order, from measure_jobs. A job counts as
// asking for several threads only if its set-up does.
std::vector<Timing> time_each(const std::vector<Timed>& jobs,
                              const Budget& budget = {});

Timing time_one(const Timed& job, const Budget& budget = {});

// True when LANEFIT_MINIMAL_TIMING is set and not empty. Each job is then
// called just once: enough for a test, and useless as a measurement. Unless
// it is set, an unoptimized program that links this kit refuses to start.
//
// Tests inject timings with these words in its value:
//
//   rising, falling  each job takes 3 times, or a third, as long as the last
//   equal            all take as long
//   noisy            the same medians, but every comparison is inconclusive
//   half             with noisy, only the first half of the jobs are
//   busy             every job lost its cores
bool minimal_timing();

}  // namespace lanefit::kit
