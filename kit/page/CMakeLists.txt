add_part(kit page
  document.cpp excerpts.cpp lesson.cpp live_figure.cpp markdown.cpp
  markup.cpp pager.cpp reference.cpp table_layout.cpp terminal.cpp wrap.cpp)
target_link_libraries(kit_page
  PUBLIC kit::plot kit::program kit::text fmt::fmt
  PRIVATE lanefit::core)
# Nothing here is hot, and the first lesson waits for it to compile.
target_compile_options(kit_page PRIVATE -O0)

file(GLOB_RECURSE shared_sources CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/kernels/*.[ch]pp
  ${PROJECT_SOURCE_DIR}/kit/*.[ch]pp
  ${PROJECT_SOURCE_DIR}/tools/fit/*.[ch]pp
  ${PROJECT_SOURCE_DIR}/bench/*.[ch]pp)
embed_excerpts(kit_page shared ${shared_sources})
