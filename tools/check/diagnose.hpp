// Names the mistake behind failed trials, where the evidence identifies one.
#pragma once

#include "tools/check/trial.hpp"

namespace lanefit::checker {

std::optional<Mistake> diagnose_failure(const Exercise& exercise,
                                        const Trials& trials,
                                        const std::string& compiler_messages);

}  // namespace lanefit::checker
