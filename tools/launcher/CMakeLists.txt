add_executable(launcher course.cpp main.cpp programs.cpp)
target_link_libraries(launcher PRIVATE kit::program kit::text fmt::fmt)
target_compile_options(launcher PRIVATE -O0)
set_target_properties(launcher PROPERTIES
  UNITY_BUILD ON  # the first lesson waits for it to compile
  OUTPUT_NAME lanefit RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
