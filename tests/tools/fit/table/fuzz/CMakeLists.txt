if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "LANEFIT_FUZZ needs -DCMAKE_CXX_COMPILER=clang++")
endif()

# A copy of the reader of its own, so that nothing else is instrumented.
file(GLOB reader CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/fit/table/*.cpp)
add_executable(table_fuzzer table_fuzzer.cpp ${reader})
target_link_libraries(table_fuzzer PRIVATE
  $<TARGET_PROPERTY:fit_table,LINK_LIBRARIES>)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(table_fuzzer PRIVATE -O1 -g ${sanitizers})
target_compile_definitions(table_fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(table_fuzzer PRIVATE ${sanitizers})
