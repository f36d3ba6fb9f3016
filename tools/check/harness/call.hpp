#pragma once

#include "tools/check/harness/protocol.hpp"

namespace lanefit::checker {

// Calls the function at `address`, which exercise.hpp declares as `name`.
Numbers call_function(void* address, const std::string& name,
                      const Input& input);

}  // namespace lanefit::checker
