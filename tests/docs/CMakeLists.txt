# The examples in docs/api.md are one program, and its text blocks the output.

set(page ${PROJECT_SOURCE_DIR}/docs/api.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})

# The contents of the page's fenced blocks in `language`, joined.
function(join_blocks language result)
  file(READ ${page} rest)
  set(joined "")
  while(rest MATCHES "```${language}\n([^`]*)```(.*)")
    string(APPEND joined "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
  endwhile()
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

join_blocks(cpp examples)
join_blocks(text output)
file(CONFIGURE OUTPUT expected.txt CONTENT "@output@" @ONLY)
file(CONFIGURE OUTPUT examples.cpp @ONLY CONTENT [[
#include <cstdio>
#include <lanefit/lanefit.hpp>
#include <stdexcept>
using namespace lanefit;
int main() {
@examples@}
]])

add_executable(api_examples ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
target_link_libraries(api_examples PRIVATE lanefit::lanefit)
add_test(NAME api_examples
  COMMAND sh -c "\"$0\" >actual.txt && diff expected.txt actual.txt"
          $<TARGET_FILE:api_examples>)

add_test(NAME layout
  COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/layout.cmake)
