add_subdirectory(table)
add_subdirectory(workflow)
if(NOT TARGET fit::workflow)  # its packages are not installed yet
  return()
endif()

add_part(fit report residuals.cpp report.cpp analysis.cpp weights.cpp formatting.cpp)
target_link_libraries(fit_report PUBLIC fit::workflow kit::page kit::data)

add_executable(lanefit-fit main.cpp)
target_link_libraries(lanefit-fit PRIVATE fit::report)
set_target_properties(lanefit-fit PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)
