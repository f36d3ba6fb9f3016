#pragma once

#include <functional>

#include "lanefit/matrix.hpp"

namespace lanefit::checker {

// Runs `function`, and returns whether it returned to one end of `data` after
// it had reached the other. `data` must span several pages of memory.
bool detect_second_pass(Values data, const std::function<void()>& function);

}  // namespace lanefit::checker
