if(NOT TARGET lanefit-check)
  return()
endif()

# Nothing here reads the files in lessons/exercises, which are the learner's.
add_catch_tests(exercises kit::program nlohmann_json::nlohmann_json)
add_dependencies(exercises_tests lanefit-check)
target_compile_definitions(exercises_tests PRIVATE
  CHECKER="$<TARGET_FILE:lanefit-check>"
  HARNESS="$<TARGET_FILE:run-answer>"
  CMAKE="${CMAKE_COMMAND}"
  TEST_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}"
  SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
set_tests_properties(exercises PROPERTIES LABELS slow TIMEOUT 900
  ENVIRONMENT XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}/scratch/state)
