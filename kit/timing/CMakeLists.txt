set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS python_dot.py)
file(READ python_dot.py text)
file(CONFIGURE OUTPUT python_dot.inc CONTENT "R\"python(@text@)python\"" @ONLY)

add_part(kit timing
  contention.cpp counters.cpp format.cpp hardware.cpp measure.cpp
  numpy_numbers.cpp python.cpp sampler.cpp timing.cpp)
target_include_directories(kit_timing PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(kit_timing
  PUBLIC lanefit::core benchmark::benchmark
  PRIVATE fmt::fmt kit::program kit::text)

# Nothing calls it, so the linker would leave it out of an archive.
add_library(optimized_only OBJECT optimized_only.cpp)
target_include_directories(optimized_only PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(optimized_only PRIVATE benchmark::benchmark)
target_link_libraries(kit_timing INTERFACE $<TARGET_OBJECTS:optimized_only>)
add_dependencies(kit_timing optimized_only)
