// Part of every program that links this kit, whichever clock it uses.

#include <cstdio>
#include <cstdlib>

#include "kit/timing/measure.hpp"

#ifndef __OPTIMIZE__
namespace lanefit::kit {
namespace {

// Without optimization a plain loop slows far more than a kernel does, so
// every ratio would be wrong. This runs before main.
[[gnu::constructor]] void refuse_unoptimized_timing() {
  if (minimal_timing()) return;
  std::fputs(
      "This build is not optimized, so its timings would be wrong. Configure "
      "it\n"
      "with `cmake --fresh`; or, to debug, set LANEFIT_MINIMAL_TIMING=1 and\n"
      "ignore the times.\n",
      stderr);
  std::_Exit(2);
}

}  // namespace
}  // namespace lanefit::kit
#endif
