// Which SIMD instructions and how many cores the library uses. The settings
// are process-wide: change them only while no other library call is running.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit {

// The SIMD targets that this build and this CPU share, best first.
std::vector<std::string> simd_targets();

// The target in use: the best one, until set_simd_target chooses another.
std::string simd_target();

// Takes a name in any letter case. One that is unknown, or that this CPU
// lacks, throws std::invalid_argument with the valid choices.
void set_simd_target(std::string_view name);

// How many doubles one vector holds on the target in use.
std::size_t simd_lanes();

inline constexpr int max_threads = 1024;

// The maximum number of threads that a call may use; 0 restores the default:
// all cores, or as many as a container's CPU quota allows. Results do not
// depend on it. Without OpenMP, threads() is always 1.
void set_threads(int count);
int threads();

}  // namespace lanefit
