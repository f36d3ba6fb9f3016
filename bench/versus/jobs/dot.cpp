#include "jobs/common/job.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"

namespace lanefit::bench {
namespace {

// A template, so that the timed loop calls `function` directly.
template <double (*function)(Values, Values)>
Kernel prepare_dot(const Inputs& in) {
  return [a = in.x.values(), b = in.y] { return function(a, b); };
}

std::vector<Implementation> list_implementations(const Shape& shape) {
  std::vector<Implementation> implementations{
      make_loop_implementation(prepare_dot<plain::dot>)};
  if (shape.rows == 4 || shape.rows == kit::ten_million) {
    implementations.push_back(
        {.name = "python_loop", .dependencies = {library::numpy}});
  }
  implementations.push_back(make_lanefit_implementation(prepare_dot<dot>));
  implementations = add_blas_peers(implementations);
  implementations.push_back(make_read_ceiling());
  return implementations;
}

}  // namespace

Job dot_job() {
  return {
      .description =
          "The dot product of two vectors, on lesson 04's numbers. A short "
          "one is dominated by call overhead, one that fits in cache is "
          "compute-bound, and a long one is memory-bound.",
      .shapes = list_vector_shapes,
      .write_data = write_numpy_vectors,
      .implementations = list_implementations,
      .reference =
          [](const Inputs& in) {
            return make_tolerance_verifier({plain::dot(in.x.values(), in.y)},
                                           1e-11);
          },
      .headline_shape = "10000000"};
}

}  // namespace lanefit::bench
