if(NOT nlohmann_json_FOUND)
  return()
endif()

set(workers ${PROJECT_BINARY_DIR}/programs/workers)

add_library(bench_serve STATIC
  workers/channel.cpp workers/inputs.cpp workers/serve.cpp)
target_include_directories(bench_serve PUBLIC .)
target_link_libraries(bench_serve PUBLIC kit::timing fmt::fmt)
if(LANEFIT_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(bench_serve PUBLIC OpenMP::OpenMP_CXX)
endif()

# Each jobs/NAME.cpp is a job. These run first, and any other after them.
set(names dot dot_f32 predict cost gradient descend zscore least_squares
  standard_errors ridge sgd)
file(GLOB jobs CONFIGURE_DEPENDS jobs/*.cpp)
list(TRANSFORM jobs REPLACE "^.*/(.*)\\.cpp$" "\\1" OUTPUT_VARIABLE found)
if(NOT TARGET lanefit-fit)
  list(REMOVE_ITEM found fit)
endif()
list(APPEND names ${found})
list(REMOVE_DUPLICATES names)
list(JOIN names ")\nJOB(" names)
file(CONFIGURE OUTPUT job_list.inc CONTENT "JOB(${names})\n")

# The jobs hold timed code and the reference answers, so they are optimized.
file(GLOB common CONFIGURE_DEPENDS jobs/common/*.cpp)
add_library(bench_jobs STATIC ${jobs} ${common})
target_include_directories(bench_jobs PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bench_jobs
  PUBLIC bench_serve bench_suite lanefit::variants kit::program)

file(GLOB suite CONFIGURE_DEPENDS report/*.cpp suite/*.cpp)
add_library(bench_suite STATIC ${suite})
target_link_libraries(bench_suite
  PUBLIC bench_serve kit::page
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(bench_suite PRIVATE -O0)
set_property(SOURCE suite/environment.cpp PROPERTY COMPILE_DEFINITIONS
  LANEFIT_SOURCE="${PROJECT_SOURCE_DIR}" LANEFIT_VERSION="${PROJECT_VERSION}"
  LANEFIT_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>, Highway ${hwy_VERSION}")

add_executable(lanefit-bench main.cpp user_kernels/compile.cpp)
target_link_libraries(lanefit-bench PRIVATE bench_jobs checker::builder)
set_target_properties(lanefit-bench PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/programs)
if(TARGET lanefit-fit)
  add_dependencies(lanefit-bench lanefit-fit)
endif()

function(add_worker name)
  add_executable(${name}_worker workers/${name}.cpp)
  target_link_libraries(${name}_worker PRIVATE bench_serve ${ARGN})
  set_target_properties(${name}_worker PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${workers})
  add_dependencies(lanefit-bench ${name}_worker)
endfunction()

add_worker(lanefit bench_jobs)

# A user's module takes Highway's choice of target from this program.
add_worker(user_kernel ${CMAKE_DL_LIBS})
set_target_properties(user_kernel_worker PROPERTIES ENABLE_EXPORTS ON)

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native LANEFIT_HAS_MARCH_NATIVE)
check_cxx_compiler_flag(-mprefer-vector-width=512 LANEFIT_HAS_VECTOR_WIDTH)
set(native $<$<BOOL:${LANEFIT_HAS_MARCH_NATIVE}>:-march=native>)

# The compiler may reorder sums, and use the widest vectors that there are.
add_worker(compiler)
target_compile_options(compiler_worker PRIVATE ${native} -ffast-math
  -funroll-loops $<$<BOOL:${LANEFIT_HAS_VECTOR_WIDTH}>:-mprefer-vector-width=512>)

add_worker(eigen Eigen3::Eigen)
target_compile_definitions(eigen_worker PRIVATE
  EIGEN_RELEASE="${Eigen3_VERSION}")
target_compile_options(eigen_worker PRIVATE ${native}
  # g++ 12 warns about its own AVX-512 headers, by a name that clang lacks.
  -Wno-unknown-warning-option -Wno-maybe-uninitialized -Wno-uninitialized)

if(OpenBLAS_FOUND)
  add_worker(openblas ${CMAKE_DL_LIBS})
  if(TARGET OpenBLAS::OpenBLAS)
    set(OpenBLAS_LIBRARIES $<TARGET_FILE:OpenBLAS::OpenBLAS>)
    get_target_property(OpenBLAS_INCLUDE_DIRS OpenBLAS::OpenBLAS
      INTERFACE_INCLUDE_DIRECTORIES)
  endif()
  target_include_directories(openblas_worker SYSTEM PRIVATE
    ${OpenBLAS_INCLUDE_DIRS})
  target_compile_definitions(openblas_worker PRIVATE
    OPENBLAS_FILE="${OpenBLAS_LIBRARIES}")
endif()

file(GLOB scripts CONFIGURE_DEPENDS workers/*.py jobs/*.py)
file(MAKE_DIRECTORY ${workers})
foreach(script IN LISTS scripts
        ITEMS ${PROJECT_SOURCE_DIR}/kit/timing/python_dot.py)
  configure_file(${script} ${workers}/ COPYONLY)
endforeach()
