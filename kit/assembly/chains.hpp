// What lesson 23 counts in an inner loop.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kit/assembly/loops.hpp"

namespace lanefit::kit {

// The floating-point registers that an iteration reads before it writes them:
// one for each loop-carried dependency chain.
std::vector<std::string> find_carried_registers(const Loop& loop);

// The pairs of doubles that an iteration multiplies. Machine code does not
// fix the length of an SVE vector, so `sve_lanes` gives it.
std::size_t count_products(const Loop& loop, std::size_t sve_lanes);

// Whether `loop` has a fused multiply-add.
bool is_fused(const Loop& loop);

}  // namespace lanefit::kit
