#pragma once

#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "tools/check/harness/protocol.hpp"

namespace lanefit::checker {

// Makes the kernel terminate this process if it runs or prints forever. The
// limit is on CPU time, so that a busy machine fails no correct answer; the
// alarm is for code that blocks without using any.
inline void set_resource_limits(int cpu_seconds) {
  const itimerval cpu_timer{.it_value = {.tv_sec = cpu_seconds}};
  setitimer(ITIMER_PROF, &cpu_timer, nullptr);
  alarm(10 * cpu_seconds);

  const rlim_t bytes = rlim_t{max_output_megabytes} << 20;
  const rlimit file_size{bytes, bytes};
  setrlimit(RLIMIT_FSIZE, &file_size);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
}

}  // namespace lanefit::checker
