add_part(kit program
  command_line.cpp files.cpp keyboard.cpp process.cpp progress.cpp
  saved_progress.cpp)
target_link_libraries(kit_program
  PRIVATE kit::text CLI11::CLI11 fmt::fmt Threads::Threads)
# Nothing here is hot, and the first lesson waits for it to compile.
target_compile_options(kit_program PRIVATE -O0)
