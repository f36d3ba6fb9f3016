# What a lesson must say, and must not, when the reader follows its advice.
function(expect_words name lesson)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "SAYS;NEVER" "WITH;ENV")
  # A line may break at any space.
  list(PREPEND _NEVER "✗")
  list(JOIN _NEVER "|" forbidden)
  string(REPLACE " " "[ \n]+" expected "${_SAYS}")
  string(REPLACE " " "[ \n]+" forbidden "${forbidden}")
  add_test(NAME words_${name}
    COMMAND ${CMAKE_COMMAND} "-Dcommand=$<TARGET_FILE:${lesson}>;${_WITH}"
            "-Dexpected=${expected}" "-Dforbidden=${forbidden}"
            -P ${PROJECT_SOURCE_DIR}/tests/support/ExpectOutput.cmake)
  list(PREPEND _ENV LANEFIT_MINIMAL_TIMING=1)
  set_tests_properties(words_${name} PROPERTIES ENVIRONMENT "${_ENV}")
endfunction()

expect_words(01_one_spelling 01_notation SAYS "x[.]rows" NEVER "rows[(][)]")
expect_words(03_division 03_arrays SAYS "\\[2, -3\\].* is \\[2, -2\\]")
expect_words(04_in_the_cache 04_need_for_speed WITH --size 1e4
  ENV LANEFIT_PYTHON=false SAYS "160 kB" NEVER "memory is the limit")
expect_words(06_floor 06_cost SAYS "┄ 1,605.* 0 ┤")
expect_words(08_fall 08_gradient_descent SAYS "first step J 50000 ┤")
string(REPEAT "[0-9]" 16 too_many_digits)
expect_words(08_diverging 08_gradient_descent WITH --alpha 9e-7
  SAYS "diverged" NEVER ${too_many_digits})
expect_words(10_count 10_scaling WITH --alpha 3e-6
  SAYS "3e-06, J needs [0-9,]+ steps")
expect_words(10_no_count 10_scaling WITH --alpha 8e-6
  SAYS "diverges" NEVER "8e-06, J needs")
expect_words(13_degree 13_polynomial SAYS "Pick degree 3[.]")
expect_words(16_break_even 16_memory WITH --threads 2
  ENV LANEFIT_MINIMAL_TIMING=falling SAYS "first gains beyond the noise at 16")
expect_words(16_unknown_break_even 16_memory WITH --threads 2
  ENV "LANEFIT_MINIMAL_TIMING=falling half noisy"
  SAYS "cannot say where it starts to gain" NEVER "first gains")
expect_words(21_three_houses 21_uncertainty WITH --houses 3
  SAYS "9[3-6][0-9] of 1,000 intervals.* 12[.]71 for 3 houses")
expect_words(22_good_penalty 22_ridge SAYS "69[.]9[.] That is near the bottom")
expect_words(22_huge_penalty 22_ridge WITH --lambda 1e6 SAYS "It underfits")
expect_words(22_tiny_penalty 22_ridge WITH --lambda 1e-6 SAYS "It overfits")
expect_words(23_no_objdump 23_machine_code ENV PATH=/no/such/folder
  SAYS "without its listings.*Recap" NEVER "loop:")
# A sanitizer or a debugging build leaves other loops.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  expect_words(23_chains 23_machine_code
    SAYS "1 chain[.].*1 chain[.].*4 chains[.]" NEVER "no machine code")
endif()
expect_words(24_edges 24_tiles WITH --features 95 SAYS "do not fit n = 95")

# Debian keeps each BLAS in a folder of its own, and its NumPy loads either.
set(libraries /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
if(EXISTS /usr/lib/python3/dist-packages/numpy)
  set(python LANEFIT_PYTHON=/usr/bin/python3)
  if(EXISTS ${libraries}/blas/libblas.so.3)
    expect_words(04_reference_blas 04_need_for_speed WITH --size 1000
      ENV ${python} LD_LIBRARY_PATH=${libraries}/blas SAYS "reference BLAS")
  endif()
  if(EXISTS ${libraries}/openblas-pthread/libblas.so.3)
    expect_words(04_openblas 04_need_for_speed WITH --size 1000
      ENV ${python} LD_LIBRARY_PATH=${libraries}/openblas-pthread
      SAYS "measured here" NEVER "reference BLAS")
  endif()
endif()
