# The live book's WebAssembly modules: modules/NAME.js for the page NAME.html.
# build.sh configures the project with Emscripten, which leads here.

add_compile_options(-msimd128 -Wno-unused-command-line-argument)
add_compile_definitions(
  HWY_COMPILE_ONLY_STATIC EIGEN_DONT_VECTORIZE FMT_HEADER_ONLY)
# A page's size matters more than the last few percent of speed.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# conda-forge's libraries are compiled for this machine, so only their headers
# are used. They are searched last, after Emscripten's own C library.
foreach(library hwy::hwy Eigen3::Eigen fmt::fmt)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
add_compile_options(
  -idirafter${LANEFIT_LIVE_HEADERS} -idirafter${LANEFIT_LIVE_HEADERS}/eigen3)
add_library(utf8proc_on_libc STATIC utf8proc_on_libc.cpp)
add_library(Utf8proc::Utf8proc ALIAS utf8proc_on_libc)

include(Course)
set(root ${PROJECT_SOURCE_DIR})
set(modules ${PROJECT_BINARY_DIR}/modules)
foreach(directory kernels kit/data kit/plot kit/text)
  add_subdirectory(${root}/${directory} ${directory} EXCLUDE_FROM_ALL)
endforeach()

add_part(live page snapshot.cpp
  ${root}/kit/page/live_figure.cpp ${root}/kit/page/markup.cpp)
target_link_libraries(live_page
  PUBLIC kit::data kit::plot kit::text lanefit::lanefit)

# A page opened from disk may neither fetch a file nor start a worker from
# one. So the WebAssembly is inside the script, and the script is one function,
# whose text a worker can be given.
file(CONFIGURE OUTPUT before.js CONTENT "function loadLanefit() {")
file(CONFIGURE OUTPUT after.js CONTENT "return Module(); }")
function(add_module page)
  add_executable(${page} ${ARGN})
  target_link_libraries(${page} PRIVATE live::page embind)
  target_link_options(${page} PRIVATE --no-entry -sSINGLE_FILE -sMODULARIZE
    -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    --extern-pre-js=${CMAKE_CURRENT_BINARY_DIR}/before.js
    --extern-post-js=${CMAKE_CURRENT_BINARY_DIR}/after.js)
  set_target_properties(${page} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${modules})
endfunction()

foreach(file lanefit-live.js lanefit-live.css)
  configure_file(${file} ${modules}/${file} COPYONLY)
endforeach()

configure_file(benchmark.md ${modules}/04_need_for_speed.md COPYONLY)
add_module(04_need_for_speed benchmark.cpp ${root}/kit/timing/format.cpp
  ${root}/kit/timing/numpy_numbers.cpp ${root}/kit/timing/timing.cpp)

add_library(live_figures OBJECT figures.cpp)
target_link_libraries(live_figures PRIVATE live::page)
file(GLOB lessons ${root}/lessons/[0-9][0-9]_*.cpp)
foreach(lesson IN LISTS lessons)
  file(STRINGS ${lesson} definitions REGEX "LiveFigure ")
  if(definitions)
    cmake_path(GET lesson STEM name)
    add_module(${name} ${lesson} $<TARGET_OBJECTS:live_figures>)
    # An inline function that nothing calls is not compiled, so of the whole
    # lesson only what its live figures need is left.
    set_source_files_properties(${lesson} PROPERTIES
      COMPILE_DEFINITIONS "main=inline unused_main")
  endif()
endforeach()
