# The kernel variants that lead up to the library's kernels. They are for
# the lessons and the benchmarks, and are not installed.
if(NOT LANEFIT_COURSE)
  return()
endif()

file(GLOB variants CONFIGURE_DEPENDS *.cpp)
add_kernel_library(lanefit_variants variants ${variants})
# Its headers are next to its sources: #include "variants/dot.hpp".
target_include_directories(lanefit_variants PUBLIC ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(lanefit_variants PUBLIC lanefit::lanefit)
if(LANEFIT_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(lanefit_variants PRIVATE OpenMP::OpenMP_CXX)
endif()
# On a one-lane target g++ would shuffle these variants' products into lanes and
# out again, which is slower and is not what the source says.
set_property(SOURCE dot.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
# Lesson 24's variants have lanes only where they say so.
set_property(SOURCE gram_loops.cpp gram_lanes.cpp gram_tiles.cpp
  APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
# The compiler may fuse here, as it would in a reader's own program. clang warns
# where it cannot follow the pragma, as under a sanitizer.
set_property(SOURCE dot_pragma.cpp APPEND PROPERTY COMPILE_OPTIONS
  -fopenmp-simd -ffp-contract=fast
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
