# The source and the book's design are compiled into the program, so
# an installed copy needs no checkout.
file(GLOB_RECURSE files CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/kernels/*.[ch]pp ${PROJECT_SOURCE_DIR}/kernels/*.md
  ${PROJECT_SOURCE_DIR}/kit/*.[ch]pp ${PROJECT_SOURCE_DIR}/bench/*.[ch]pp
  ${PROJECT_SOURCE_DIR}/tools/fit/*.[ch]pp ${PROJECT_SOURCE_DIR}/lessons/*.[ch]pp
  design/*)
list(FILTER files EXCLUDE REGEX "/exercises/solutions/[^/]*$")
add_custom_command(OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} -Doutput=embedded.cpp
          "-Dfiles=${files}" -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS Embed.cmake ${files}
  COMMENT "Embedding the source in the book"
  VERBATIM)

add_executable(lanefit-book
  contents.cpp glossary.cpp lesson_pages.cpp live_pages.cpp main.cpp
  markdown.cpp pandoc.cpp site.cpp source_pages.cpp sources.cpp symbols.cpp
  embedded.cpp)
target_link_libraries(lanefit-book
  PRIVATE kit::program kit::text kit::timing fmt::fmt)
# Its run time is dominated by the lessons and pandoc.
target_compile_options(lanefit-book PRIVATE -O0)
set_target_properties(lanefit-book PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)

# Only `--live` builds this target, since it installs a toolchain of its own.
add_custom_target(live-modules USES_TERMINAL VERBATIM
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/live/build.sh ${PROJECT_BINARY_DIR}/live)
