#include "lanefit/machine.hpp"

#include <hwy/targets.h>
#include <strings.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "runtime/cpu_quota.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace lanefit {
namespace {

int requested_thread_count = 0;

// Read before any target is forced: afterwards Highway reports only that one.
const std::vector<std::int64_t>& get_available_targets() {
  static const auto targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::int64_t& get_selected_target() {
  static std::int64_t target = get_available_targets().front();
  return target;
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : get_available_targets()) {
    names.emplace_back(hwy::TargetName(target));
  }
  return names;
}

std::string simd_target() {
  return hwy::TargetName(get_selected_target());
}

void set_simd_target(std::string_view name) {
  const std::string requested_name(name);
  std::string choices;
  for (const std::int64_t target : get_available_targets()) {
    if (strcasecmp(requested_name.c_str(), hwy::TargetName(target)) == 0) {
      get_selected_target() = target;
      hwy::SetSupportedTargetsForTest(target);
      return;
    }
    choices += choices.empty() ? "" : ", ";
    choices += hwy::TargetName(target);
  }
  throw std::invalid_argument("this CPU has no SIMD target \"" +
                              requested_name + "\"; choose from " + choices);
}

void set_threads(int count) {
  if (count < 0 || count > max_threads) {
    throw std::invalid_argument(
        "threads must be from 1 to " + std::to_string(max_threads) +
        ", or 0 for all cores, not " + std::to_string(count));
  }
  requested_thread_count = count;
}

int threads() {
#ifdef _OPENMP
  if (requested_thread_count > 0) return requested_thread_count;
  // Whoever sets OMP_NUM_THREADS has chosen already.
  static const int thread_limit = std::getenv("OMP_NUM_THREADS") != nullptr
                                      ? max_threads
                                      : read_cpu_quota();
  return std::min(omp_get_max_threads(), thread_limit);
#else
  return 1;
#endif
}

}  // namespace lanefit
