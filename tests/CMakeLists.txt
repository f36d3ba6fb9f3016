add_library(test_support OBJECT support/main.cpp)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC Catch2::Catch2)

# A CTest entry that runs `program`, once on each emulated CPU if there are any.
function(add_catch_run name program)
  if(NOT LANEFIT_EMULATED_CPUS)
    add_test(NAME ${name} COMMAND ${program} ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
  foreach(cpu IN LISTS LANEFIT_EMULATED_CPUS)
    add_test(NAME ${name}_${cpu} COMMAND ${program} ${ARGN})
    set_tests_properties(${name}_${cpu} PROPERTIES
      SKIP_RETURN_CODE 77 ENVIRONMENT QEMU_CPU=${cpu})
  endforeach()
endfunction()

# A test case tagged [.][TAG], which reads the reference data. It has an entry
# of its own, so that CTest can report it as skipped where there are none.
function(add_reference_test name tag)
  add_catch_run(reference_${tag} ${name}_tests "[${tag}]" -w NoAssertions)
endfunction()

# One Catch2 program and one CTest entry, built from every .cpp in the calling
# directory. They are compiled as one file, so that Catch2's header is parsed once.
function(add_catch_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  target_compile_options(${name}_tests PRIVATE -O1)
  set_target_properties(${name}_tests PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_catch_run(${name} ${name}_tests)
endfunction()

if(LANEFIT_COURSE)
  add_all_subdirectories()
else()
  add_subdirectory(kernels)
endif()
target_compile_options(test_support PRIVATE -O0)
