#include "kit/timing/counters.hpp"

#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace lanefit::kit {
namespace {

// Runs from its construction on.
class Counter {
 public:
  explicit Counter(std::uint64_t event) {
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = PERF_TYPE_HARDWARE;
    wanted.config = event;
    wanted.exclude_kernel = wanted.exclude_hv = 1;  // those take privileges
    wanted.pinned = 1;  // fail, rather than count only part of the time
    file_ = static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1, -1,
                                     PERF_FLAG_FD_CLOEXEC));
  }
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter() {
    if (file_ >= 0) close(file_);
  }

  // 0 if it is not counting.
  double value() const {
    std::uint64_t count = 0;
    const bool known = file_ >= 0 && read(file_, &count, sizeof count) > 0;
    return known ? static_cast<double>(count) : 0.0;
  }

 private:
  int file_ = -1;
};

}  // namespace

std::optional<Counts> count_on_hardware(const std::function<void()>& work) {
  const Counter cycles(PERF_COUNT_HW_CPU_CYCLES);
  const Counter instructions(PERF_COUNT_HW_INSTRUCTIONS);
  const Counts before{cycles.value(), instructions.value()};
  work();
  const Counts counts{cycles.value() - before.cycles,
                      instructions.value() - before.instructions};
  if (counts.cycles <= 0 || counts.instructions <= 0) return std::nullopt;
  return counts;
}

}  // namespace lanefit::kit
#else
std::optional<lanefit::kit::Counts> lanefit::kit::count_on_hardware(
    const std::function<void()>& work) {
  work();
  return std::nullopt;
}
#endif
