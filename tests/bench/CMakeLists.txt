# The plain programs run, and obey Google's flags.
foreach(program "dot;dot_simd/4" "gradient;gradient_by/library/m:16000/n:1000")
  list(POP_FRONT program name)
  add_test(NAME bench_plain_${name}
    COMMAND ${CMAKE_COMMAND}
      "-Dcommand=$<TARGET_FILE:bench_${name}>;--benchmark_filter=${program}$;--benchmark_format=json;--benchmark_min_time=0.001"
      "-Dexpected=\"name\": \"${program}\",.*\"cpu_time\""
      -P ${PROJECT_SOURCE_DIR}/tests/support/ExpectOutput.cmake)
endforeach()

if(NOT TARGET lanefit-bench)
  return()
endif()

add_catch_tests(bench bench_jobs)
add_dependencies(bench_tests lanefit-bench)

# Runs every benchmark once on a small shape, and verifies its answer.
add_test(NAME bench_smoke
  COMMAND lanefit-bench --smoke --output ${CMAKE_CURRENT_BINARY_DIR}/smoke)

add_test(NAME bench_program
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/program.sh
          $<TARGET_FILE_DIR:lanefit-bench>)

add_test(NAME bench_user_kernels
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/user_kernels.sh
          $<TARGET_FILE:lanefit-bench> ${PROJECT_SOURCE_DIR}/lessons/exercises)
set_tests_properties(bench_user_kernels PROPERTIES LABELS slow)
