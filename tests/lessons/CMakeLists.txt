add_executable(run_lesson run_lesson.cpp)
target_link_libraries(run_lesson PRIVATE kit::program kit::text lanefit::core)

find_package(Python3 COMPONENTS Interpreter ${required_if_strict})

file(GLOB sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/lessons/[0-9][0-9]_*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  if(NOT TARGET ${name})  # its packages are not installed yet
    continue()
  endif()
  if(name STRLESS "14")
    set(targets every-target)
  else()
    set(targets best-target)
  endif()
  add_test(NAME lesson_${name}
    COMMAND run_lesson $<TARGET_FILE:${name}> ${targets})
  if(Python3_FOUND)
    add_test(NAME paging_${name}
      COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/paging_test.py
              $<TARGET_FILE:${name}>)
  endif()
endforeach()

if(Python3_FOUND)
  function(add_verdict_test name first_heading)
    add_test(NAME verdicts_${name}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/verdicts_test.py
              ${first_heading} $<TARGET_FILE:${name}> ${ARGN})
  endfunction()
  foreach(name 02_vectorization 15_lanes 16_memory 17_one_pass 19_at_scale
               23_machine_code 24_tiles)
    add_verdict_test(${name} Lesson)
  endforeach()
  add_verdict_test(04_need_for_speed Lesson --size 1e5)
  add_verdict_test(18_precision Lesson --size 1e5)
  # It starts with a stopwatch of its own, which takes no injected timings.
  add_verdict_test(14_measuring "Is it really faster")

  add_test(NAME formulas
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/formulas_test.py)
  add_test(NAME arrow_keys
    COMMAND Python3::Interpreter -B
            ${CMAKE_CURRENT_SOURCE_DIR}/arrow_keys_test.py $<TARGET_FILE:06_cost>)
endif()

# The timing kit's guard as a Debug build has it.
add_executable(unoptimized_timing
  unoptimized_timing.cpp ${PROJECT_SOURCE_DIR}/kit/timing/optimized_only.cpp)
target_link_libraries(unoptimized_timing PRIVATE kit::timing)
target_compile_options(unoptimized_timing PRIVATE -O0)
add_test(NAME unoptimized_timing
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/unoptimized_test.sh
          $<TARGET_FILE:unoptimized_timing>)

# A reader's experiment skips checks and never fails them.
function(add_experiment name lesson)
  add_test(NAME experiment_${name}
    COMMAND run_lesson $<TARGET_FILE:${lesson}> best-target ${ARGN})
endfunction()
add_experiment(02_alpha 02_vectorization --alpha 3)
add_experiment(04_one_element 04_need_for_speed --size 1)
add_experiment(04_one_thread 04_need_for_speed --size 1e5 --threads 1)
add_experiment(05_rising 05_features --degree 7 --w2 0.001)
add_experiment(06_weight 06_cost --weight -1000)
add_experiment(17_odd_size 17_one_pass --size 17003 --threads 1)
add_experiment(18_short 18_precision --size 1001)
add_experiment(19_few_rows 19_at_scale --size 1000 --threads 1)

include(try_this.cmake)
