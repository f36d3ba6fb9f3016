add_catch_tests(kernels lanefit::lanefit)
# The tests of threads and of refinement reach behind the public headers.
target_include_directories(kernels_tests PRIVATE ${PROJECT_SOURCE_DIR}/kernels)
if(LANEFIT_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(kernels_tests PRIVATE OpenMP::OpenMP_CXX)
endif()
add_reference_test(kernels nist_least_squares)
add_reference_test(kernels nist_statistics)
add_reference_test(kernels scaling_lab)

if(LANEFIT_COURSE)
  add_subdirectory(variants)
endif()
