# The library needs Highway and Eigen, and the lessons four packages more.
# The rest serve one command each: `learn` installs them when that command is
# first used, and until then the targets that need them are excluded.

# find_package(NAME MODE), adding its Debian name to `missing` on failure.
set(missing "")
macro(require_package name mode debian)
  find_package(${name} ${mode} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing "${name} (on Debian, ${debian})")
  endif()
endmacro()

# Unless `found`, tells the launcher why it cannot build the targets that
# follow. It then reconfigures once before it fails.
set(exclusions "")
macro(exclude_targets_unless found description)
  if(NOT ${found})
    if(LANEFIT_STRICT)
      list(APPEND missing "${description}")
    endif()
    message(STATUS "Not found: ${description}")
    foreach(target IN ITEMS ${ARGN})
      string(APPEND exclusions "${target} Not found: ${description}\n")
    endforeach()
  endif()
endmacro()

macro(find_optional_package name mode debian)
  find_package(${name} ${mode} QUIET)
  exclude_targets_unless(${name}_FOUND "${name} (on Debian, ${debian})" ${ARGN})
endmacro()

require_package(hwy CONFIG libhwy-dev)
require_package(Eigen3 CONFIG libeigen3-dev)
if(LANEFIT_OPENMP)
  find_package(OpenMP COMPONENTS CXX)
endif()
if(LANEFIT_TESTS)
  find_optional_package(Catch2 CONFIG catch2 all)
endif()

if(LANEFIT_STRICT)
  set(required_if_strict REQUIRED)
else()
  set(required_if_strict QUIET)
endif()

if(LANEFIT_COURSE)
  require_package(fmt CONFIG libfmt-dev)
  require_package(CLI11 CONFIG libcli11-dev)
  require_package(benchmark CONFIG libbenchmark-dev)
  require_package(Utf8proc MODULE libutf8proc-dev)
  find_package(Threads REQUIRED)

  set(table_readers lanefit-fit 20_your_data lanefit-book)
  find_optional_package(nlohmann_json CONFIG nlohmann-json3-dev ${table_readers}
    lanefit-bench lanefit-check)
  find_optional_package(FastFloat CONFIG libfast-float-dev ${table_readers})
  find_optional_package(LibCsv MODULE libcsv-dev ${table_readers})
  find_package(OpenBLAS CONFIG ${required_if_strict})

  # CMake would cache a failure even after the runtime is installed.
  if(NOT LANEFIT_HAS_ASAN)
    unset(LANEFIT_HAS_ASAN CACHE)
  endif()
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fsanitize=address LANEFIT_HAS_ASAN)
  exclude_targets_unless(LANEFIT_HAS_ASAN
    "AddressSanitizer's runtime (for clang on Debian, libclang-rt-dev)"
    lanefit-check)
endif()

if(missing)
  list(JOIN missing "\n  " missing)
  message(FATAL_ERROR "These packages were not found:\n  ${missing}")
endif()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/left-out.txt CONTENT "${exclusions}")
