cmake_minimum_required(VERSION 3.25)
project(lanefit VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A course on multiple linear regression that runs")

option(LANEFIT_COURSE "Build the lessons, benchmarks and tests too"
       ${PROJECT_IS_TOP_LEVEL})
option(LANEFIT_OPENMP "Use all cores, where the compiler has OpenMP" ON)
option(LANEFIT_TESTS "Build the tests, where Catch2 is installed"
       ${PROJECT_IS_TOP_LEVEL})
option(LANEFIT_STRICT "Treat warnings and missing packages as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${LANEFIT_STRICT})
# Options are structs, and a caller names only the fields that it changes.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

# Adds each subdirectory that has a CMakeLists.txt.
function(add_all_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH directory)
    add_subdirectory(${directory})
  endforeach()
endfunction()

if(DEFINED LANEFIT_LIVE_HEADERS)  # compiling for the browser
  add_subdirectory(tools/book/live)
  return()
endif()

include(Dependencies)
add_subdirectory(kernels)
if(LANEFIT_COURSE)
  include(Course)
  add_subdirectory(kit)
  add_subdirectory(tools)
  add_subdirectory(lessons)
  add_subdirectory(bench)
endif()
if(LANEFIT_TESTS AND Catch2_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(Install)
endif()
