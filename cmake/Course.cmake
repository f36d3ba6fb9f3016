# How the lessons, the kit and the tools are built.

# A static library OWNER_NAME, also known as OWNER::NAME, such as kit::page.
function(add_part owner name)
  add_library(${owner}_${name} STATIC ${ARGN})
  add_library(${owner}::${name} ALIAS ${owner}_${name})
  target_include_directories(${owner}_${name} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

# Compiles the marked regions of the given files into `target`. They are cut
# again whenever a file changes, so what a lesson shows is what it ran.
# `scope` is "own" for a lesson's file and "shared" for everything else.
function(embed_excerpts target scope)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CutExcerpts.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/excerpts/${target}.cpp)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} -Dscope=${scope}
            -Doutput=${output} "-Dfiles=${ARGN}" -P ${script}
    DEPENDS ${script} ${ARGN}
    COMMENT "Cutting excerpts for ${target}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# The program lessons/NAME, from NAME.cpp and the libraries that follow.
function(add_lesson name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE kit::page kit::data ${ARGN})
  embed_excerpts(${name} own ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cpp)
endfunction()
