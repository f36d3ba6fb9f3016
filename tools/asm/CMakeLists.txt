add_executable(lanefit-asm main.cpp)
target_link_libraries(lanefit-asm PRIVATE kit::assembly kit::page lanefit::variants)
set_target_properties(lanefit-asm PROPERTIES
  ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)
