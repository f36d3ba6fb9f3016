# Run by `learn`, as a script: configures the directory `build` for this checkout,
# then builds the launcher. `packages` is any text that changes when the
# installed packages do. It is written in CMake for file(LOCK), which works on
# every system and ends with the process.

cmake_minimum_required(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

function(read_cache name result)
  set(line "")
  if(EXISTS "${build}/CMakeCache.txt")
    file(STRINGS "${build}/CMakeCache.txt" line REGEX "^${name}:" ENCODING UTF-8)
  endif()
  string(REGEX MATCH "=(.*)" line "${line}")
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

# The file or directory that a path or a command resolves to; empty if none.
function(resolve_path name result)
  get_filename_component(path "${name}" PROGRAM PROGRAM_ARGS unused)
  if(IS_DIRECTORY "${name}")
    set(path "${name}")
  endif()
  if(path)
    file(REAL_PATH "${path}" path)
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Whether the directory was configured completely, at its current path, for this
# checkout, and with tools that are still present and still selected.
function(is_cache_valid result)
  set(${result} FALSE PARENT_SCOPE)
  # A run that finds no compiler leaves these empty, and later runs keep them.
  read_cache(CMAKE_CXX_FLAGS_RELEASE optimization)
  if(NOT optimization OR NOT EXISTS "${build}/cmake_install.cmake")
    return()
  endif()
  set(entries HOME_DIRECTORY CACHEFILE_DIR CXX_COMPILER MAKE_PROGRAM)
  set(expected_values "${root}" "${build}" "$ENV{CXX}" "")
  foreach(entry expected_value IN ZIP_LISTS entries expected_values)
    read_cache(CMAKE_${entry} cached)
    resolve_path("${cached}" found)
    resolve_path("${expected_value}" expected)
    if(NOT found OR (expected AND NOT found STREQUAL expected))
      return()
    endif()
  endforeach()
  set(${result} TRUE PARENT_SCOPE)
endfunction()

# Shows CMake's output only if it fails.
function(run_cmake)
  execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGN}
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    message("${log}")
    message(FATAL_ERROR "The build failed; the reason is above.")
  endif()
endfunction()

# The launcher takes the same lock.
file(LOCK "${build}/build.lock" TIMEOUT 0 RESULT_VARIABLE busy)
if(busy)
  message("learn: waiting for another ./learn to finish building")
  file(LOCK "${build}/build.lock")
endif()

read_cache(CMAKE_PROJECT_NAME project)
if(project AND NOT project STREQUAL "lanefit")
  message(FATAL_ERROR "${build} is the build directory of ${project}. "
                      "Set LANEFIT_BUILD_DIR to another.")
endif()

set(stamp "${build}/packages.txt")
is_cache_valid(valid)
if(NOT valid)
  message("learn: building from the start, which takes about a minute")
  # --fresh discards CMake's cache. Reports and books stay.
  set(fresh --fresh)
  file(REMOVE "${stamp}" "${build}/cmake_install.cmake")
endif()
if(EXISTS "${stamp}")
  file(READ "${stamp}" packages_before)
endif()
if(NOT DEFINED packages_before OR NOT packages STREQUAL packages_before)
  run_cmake(${fresh} -S "${root}" -B "${build}")
  file(WRITE "${stamp}" "${packages}")
endif()
run_cmake(--build "${build}" --target launcher --parallel 4)
