# Two archives, so that the first lessons need not wait for the solvers to
# compile. Programs outside the course link lanefit::lanefit, which has both.

function(add_kernel_library name alias)
  add_library(${name} STATIC ${ARGN})
  add_library(lanefit::${alias} ALIAS ${name})
  set_target_properties(${name} PROPERTIES
    EXPORT_NAME ${alias} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/kernels/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
  target_compile_definitions(${name} PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
  # A multiply and an add are fused only where a kernel says MulAdd. The
  # double-double arithmetic depends on that.
  target_compile_options(${name} PRIVATE
    -ffp-contract=off -fno-semantic-interposition)
  # An outside project that chose no build type still gets fast kernels.
  target_compile_options(${name} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
  target_link_libraries(${name} PRIVATE hwy::hwy)
endfunction()

add_kernel_library(lanefit_core core
  plain/model.cpp
  plain/scaling.cpp
  plain/vectors.cpp
  simd/bandwidth.cpp
  simd/cost.cpp
  simd/first_kernel.cpp
  simd/gradient.cpp
  simd/predict.cpp
  simd/vectors.cpp
  runtime/blocks.cpp
  runtime/bandwidth.cpp
  runtime/checks.cpp
  runtime/cpu_quota.cpp
  runtime/machine.cpp
  runtime/matrix.cpp
  runtime/parallel.cpp
  model/model.cpp
  model/vectors.cpp)
if(LANEFIT_OPENMP AND OpenMP_CXX_FOUND)
  # An installed copy needs this compiler's OpenMP runtime, whichever compiler
  # links it.
  target_link_libraries(lanefit_core PRIVATE
    $<BUILD_INTERFACE:OpenMP::OpenMP_CXX>)
  foreach(runtime IN LISTS OpenMP_CXX_LIBRARIES)
    target_link_libraries(lanefit_core PRIVATE $<INSTALL_INTERFACE:${runtime}>)
  endforeach()
endif()

add_kernel_library(lanefit_full lanefit
  plain/uncertainty.cpp
  simd/cholesky.cpp
  simd/gram.cpp
  simd/leverage.cpp
  simd/residuals.cpp
  simd/scaling.cpp
  simd/stochastic.cpp
  simd/update_qr.cpp
  model/metrics.cpp
  prepare/features.cpp
  prepare/scaling.cpp
  prepare/split.cpp
  prepare/statistics.cpp
  solve/cholesky.cpp
  solve/curvature.cpp
  solve/dependencies.cpp
  solve/descent.cpp
  solve/descent_record.cpp
  solve/eigenpairs.cpp
  solve/factor.cpp
  solve/fit_state.cpp
  solve/high_leverage.cpp
  solve/learning_rate.cpp
  solve/least_norm.cpp
  solve/least_squares.cpp
  solve/normal_equation.cpp
  solve/pivoted_qr.cpp
  solve/reduced_cost.cpp
  solve/refine.cpp
  solve/ridge.cpp
  solve/row_space.cpp
  solve/standardized_data.cpp
  solve/stochastic.cpp
  solve/student_t.cpp
  solve/uncertainty.cpp
  solve/wide.cpp)
set_target_properties(lanefit_full PROPERTIES OUTPUT_NAME lanefit)
target_link_libraries(lanefit_full PUBLIC lanefit_core
  PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
target_compile_definitions(lanefit_full PRIVATE EIGEN_DONT_PARALLELIZE)

add_all_subdirectories()
