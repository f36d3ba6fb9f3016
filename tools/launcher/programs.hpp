// The course's other programs, which are in directories beside the launcher.
#pragma once

#include <string>
#include <vector>

namespace lanefit::launcher {

using Arguments = std::vector<std::string>;

// Brings a CMake target up to date; does nothing once installed. A quiet
// build shows the compiler's output only if it fails. Failure throws, and so
// does a missing package, except that "all" names it and builds the rest.
enum class Verbosity { quiet, verbose };
void build_target(const std::string& target, Verbosity verbosity);

// The command line of the program at `path`, relative to the launcher.
Arguments make_command(const std::string& path, const Arguments& arguments);

}  // namespace lanefit::launcher
