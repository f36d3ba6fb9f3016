# Runs `command`, which must exit with 0, match the regular expression
# `expected` and not match `forbidden`. CTest's own PASS_REGULAR_EXPRESSION
# ignores the exit status.

execute_process(COMMAND ${command}
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${output}\nexit status ${status}")
elseif(NOT output MATCHES "${expected}")
  message(FATAL_ERROR "${output}\nnothing matches ${expected}")
elseif(DEFINED forbidden AND output MATCHES "${forbidden}")
  message(FATAL_ERROR "${output}\nit says ${CMAKE_MATCH_0}")
endif()
