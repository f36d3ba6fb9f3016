#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

// The path of a reference file that the project may not ship. Without
// LANEFIT_REFERENCE_DATA, the program ends with the status that tells CTest
// "skipped". See add_reference_test in tests/CMakeLists.txt.
inline std::filesystem::path get_reference_path(const std::string& name) {
  const char* directory = std::getenv("LANEFIT_REFERENCE_DATA");
  if (directory == nullptr) {
    std::fputs("skipped: LANEFIT_REFERENCE_DATA is unset\n", stderr);
    std::_Exit(77);
  }
  return std::filesystem::path(directory) / name;
}
