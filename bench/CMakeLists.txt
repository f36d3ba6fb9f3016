# Each NAME.cpp here is a program, bench/NAME, built by the target bench_NAME
# or by `./learn run NAME`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(names "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE lanefit::variants kit::timing)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  string(APPEND names "${name}\n")
endforeach()
file(GENERATE OUTPUT programs.txt CONTENT "${names}")

add_subdirectory(versus)
