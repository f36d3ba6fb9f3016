if(NOT TARGET fit::table)
  return()
endif()

add_catch_tests(table fit::table fmt::fmt)

option(LANEFIT_FUZZ "Build the table reader's libFuzzer target (clang)" OFF)
if(LANEFIT_FUZZ)
  add_subdirectory(fuzz)
endif()
