if(NOT TARGET fit::workflow)
  return()
endif()

add_catch_tests(workflow fit::workflow fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(workflow_tests PRIVATE
  TEST_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}")
add_reference_test(workflow real_tables)
