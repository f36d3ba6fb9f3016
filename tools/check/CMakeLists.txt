# The checker, and the two harnesses that load a learner's compiled file. No
# target here depends on that file: the checker compiles it when asked.

include(CheckCXXCompilerFlag)

set(harness_directory ${PROJECT_BINARY_DIR}/exercises)
include_directories(${PROJECT_SOURCE_DIR})

# `./learn bench --with` compiles a reader's file in the same way.
add_part(checker builder builder.cpp)
target_link_libraries(checker_builder PRIVATE kit::program kit::text)

# The command that compiles a learner's file, with this build's own compiler.
separate_arguments(command UNIX_COMMAND
  "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS}")
list(APPEND command
  -std=c++20 -shared -fPIC -pipe -fno-sanitize=all -fdiagnostics-color=never
  -Wall -Wshadow -Wfloat-conversion -Wno-error -Wno-unused -Wno-sign-compare
  -Werror=return-type -Wfatal-errors
  -ffp-contract=off -fno-semantic-interposition
  -DHWY_COMPILE_ALL_ATTAINABLE
  -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/kernels/include)
# Newer libstdc++ would abort at an out-of-bounds index, before the result shows why.
list(APPEND command -U_GLIBCXX_ASSERTIONS -D_GLIBCXX_NO_ASSERTIONS)
foreach(kind "-I;INCLUDE_DIRECTORIES" "-D;COMPILE_DEFINITIONS")
  list(POP_FRONT kind flag)
  get_target_property(values hwy::hwy INTERFACE_${kind})
  if(values)
    list(TRANSFORM values PREPEND ${flag})
    list(APPEND command ${values})
  endif()
endforeach()
# An uninitialized sum must not pass because it happens to be zero.
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern LANEFIT_HAS_VAR_INIT)
if(LANEFIT_HAS_VAR_INIT)
  list(APPEND command -ftrivial-auto-var-init=pattern)
endif()
if(APPLE)
  list(APPEND command -undefined dynamic_lookup)
  if(CMAKE_OSX_SYSROOT)
    list(APPEND command -isysroot ${CMAKE_OSX_SYSROOT})
  endif()
else()
  # Two answers that are loaded together may each have a helper of one name.
  list(APPEND command -Wl,-Bsymbolic)
endif()
list(PREPEND command
  ${PROJECT_SOURCE_DIR}/lessons/exercises ${CMAKE_CXX_COMPILER})
list(JOIN command "\n" setup)
file(GENERATE OUTPUT ${harness_directory}/setup.txt CONTENT "${setup}\n")

if(NOT LANEFIT_HAS_ASAN OR NOT nlohmann_json_FOUND OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_executable(run-answer
  harness/call.cpp harness/passes.cpp harness/run_answer.cpp)
target_link_libraries(run-answer PRIVATE lanefit::core ${CMAKE_DL_LIBS})
target_compile_options(run-answer PRIVATE -O0)
target_link_options(run-answer PRIVATE -fsanitize=address)
# Where Linux randomizes 32 bits of an address, as Ubuntu 24.04 does, it may load
# a position-independent program into the range that an older AddressSanitizer
# reserves, which then loops for ever before main (google/sanitizers#1614).
target_link_options(run-answer PRIVATE $<$<PLATFORM_ID:Linux>:-no-pie>)

add_executable(time-answer harness/time_answer.cpp)
target_link_libraries(time-answer PRIVATE kit::timing fmt::fmt ${CMAKE_DL_LIBS})
string(REGEX MATCH -fsanitize sanitized "${CMAKE_CXX_FLAGS}")
target_compile_definitions(time-answer PRIVATE
  LANEFIT_SLOWED_BUILD=$<OR:$<BOOL:${sanitized}>,$<CONFIG:Debug>>)

# A module takes Highway's choice of target from the harness that loads it.
set_target_properties(run-answer time-answer PROPERTIES
  ENABLE_EXPORTS ON RUNTIME_OUTPUT_DIRECTORY ${harness_directory})

add_executable(lanefit-check
  catalogue/catalogue.cpp
  catalogue/common_mistakes.cpp
  catalogue/curve_exercises.cpp
  catalogue/descent_step_exercise.cpp
  catalogue/feature_exercises.cpp
  catalogue/model_exercises.cpp
  catalogue/normal_equation_exercise.cpp
  catalogue/ridge_exercise.cpp
  catalogue/samples.cpp
  catalogue/simd_exercises.cpp
  catalogue/standard_error_exercise.cpp
  catalogue/tile_exercise.cpp
  catalogue/training_exercise.cpp
  diagnose.cpp
  explain.cpp
  grader.cpp
  main.cpp
  method.cpp
  report.cpp
  trial.cpp)
target_link_libraries(lanefit-check PRIVATE
  lanefit::core checker::builder kit::data kit::page
  nlohmann_json::nlohmann_json)
target_compile_options(lanefit-check PRIVATE -O0)  # it waits on the compiler
set_target_properties(lanefit-check PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)
add_dependencies(lanefit-check run-answer time-answer)
