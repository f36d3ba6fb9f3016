# Python reads HTML and XML without any further package.
find_package(Python3 COMPONENTS Interpreter ${required_if_strict})
find_program(PANDOC pandoc)
find_program(CTAGS NAMES ctags-universal ctags)
if(NOT Python3_FOUND OR NOT PANDOC OR NOT CTAGS)
  if(LANEFIT_STRICT)
    message(FATAL_ERROR "The book's tests need pandoc and Universal Ctags")
  endif()
  return()
endif()

# One book serves every test that only reads it. Its path has a space and an
# apostrophe, to test quoting.
set(book "${CMAKE_CURRENT_BINARY_DIR}/a book's directory")
add_test(NAME book_is_written COMMAND lanefit-book --output ${book})
set_tests_properties(book_is_written PROPERTIES
  FIXTURES_SETUP book ENVIRONMENT LANEFIT_MINIMAL_TIMING=1 LABELS slow)

set(book_test Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/book_test.py)
add_test(NAME book COMMAND ${book_test} ${book} RealLessons)
add_test(NAME book_errors
  COMMAND ${book_test} $<TARGET_FILE:lanefit-book> StubLessons)
set_tests_properties(book book_errors PROPERTIES LABELS slow)
set_tests_properties(book PROPERTIES FIXTURES_REQUIRED book)

# Runs `script`, which uses browser.py, on the book that `fixture` writes in
# `directory`. It is skipped where there is no Chromium or no selenium.
set(LANEFIT_BROWSER_PYTHON ${Python3_EXECUTABLE} CACHE FILEPATH
  "A Python that has selenium, for the tests in a browser")
function(add_browser_test name script fixture directory)
  add_test(NAME ${name} COMMAND ${LANEFIT_BROWSER_PYTHON} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${directory})
  set_tests_properties(${name} PROPERTIES
    FIXTURES_REQUIRED ${fixture} SKIP_RETURN_CODE 77 LABELS "slow;browser")
endfunction()
add_browser_test(book_in_browser reading_test.py book ${book})
