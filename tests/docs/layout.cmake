# Holds the source to docs/architecture.md and kernels/README.md: includes
# point one way, and the reading order names every file.
#
#   cmake -P layout.cmake
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")

# What each directory may include, besides itself and the public headers.
function(check_includes directory)
  cmake_path(GET directory FILENAME own_name)
  list(JOIN ARGN "|" allowed)
  file(GLOB_RECURSE files "${root}/${directory}/*.[ch]pp")
  if(NOT files)
    message(SEND_ERROR "${directory} holds no source")
  endif()
  foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "^#include \".*/")
    list(FILTER includes EXCLUDE REGEX
      "\"(lanefit|${own_name}|${directory}|${allowed})/")
    if(includes)
      message(SEND_ERROR "${file} may not ${includes}")
    endif()
  endforeach()
endfunction()

check_includes(kernels/include lanefit)
check_includes(kernels/plain lanefit)
check_includes(kernels/simd lanefit)
check_includes(kernels/runtime simd)
check_includes(kernels/model runtime simd)
check_includes(kernels/prepare runtime simd)
check_includes(kernels/solve prepare model runtime simd)
check_includes(kernels/variants solve runtime simd)
check_includes(kit lanefit)
check_includes(tools/fit kit)
check_includes(bench jobs report suite user_kernels workers tools kit variants)
check_includes(lessons tools/fit kit variants)

# A header and a source of one name count as one.
file(READ "${root}/kernels/README.md" order)
file(GLOB files RELATIVE "${root}/kernels" "${root}/kernels/*/*.[ch]pp")
foreach(file IN LISTS files)
  string(REGEX REPLACE "[-.].*" "" stem "${file}")
  if(NOT order MATCHES "]\\(${stem}[-.]")
    message(SEND_ERROR "kernels/README.md does not list ${file}")
  endif()
endforeach()
string(REGEX MATCHALL "\\([a-z_/]+/[^)]*" links "${order}")
foreach(link IN LISTS links)
  string(SUBSTRING "${link}" 1 -1 file)
  if(NOT EXISTS "${root}/kernels/${file}")
    message(SEND_ERROR "kernels/README.md links to ${file}, which is missing")
  endif()
endforeach()
