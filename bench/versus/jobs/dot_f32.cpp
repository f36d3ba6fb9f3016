#include <cmath>

#include "jobs/common/job.hpp"
#include "lanefit/bandwidth.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"
#include "workers/float_array.hpp"

namespace lanefit::bench {
namespace {

Kernel prepare_float_dot(const Inputs& in) {
  return [a = FloatArray(in.x.values()), b = FloatArray(in.y)] {
    return dot_f32(a.floats(), b.floats());
  };
}

// Half of the doubles are as many bytes as all of the floats.
Values get_first_half(Values values) {
  return values.first(values.size() / 2);
}

Kernel prepare_ceiling(const Inputs& in) {
  return [a = get_first_half(in.x.values()), b = get_first_half(in.y)] {
    return read_once(a, b);
  };
}

Verifier make_ceiling_verifier(const Inputs& in) {
  return make_sum_verifier(get_first_half(in.x.values()),
                           get_first_half(in.y));
}

template <int digits>
Verifier make_digits_verifier(const Inputs& in) {
  return make_tolerance_verifier(
      {plain::dot_f32(FloatArray(in.x.values()).floats(),
                      FloatArray(in.y).floats())},
      std::pow(10.0, -digits));
}

std::vector<Implementation> list_implementations(const Shape&) {
  Implementation dsdot =
      peer("openblas", library::openblas, Threads::one_and_all);
  // Its x86 kernels sum blocks of 32 products in float, and lose digits.
  dsdot.reference = make_digits_verifier<7>;
  return {make_lanefit_implementation(prepare_float_dot), dsdot,
          make_ceiling(prepare_ceiling, make_ceiling_verifier)};
}

}  // namespace

Job dot_f32_job() {
  return {
      .description =
          "The same numbers stored as floats and summed as doubles, which "
          "BLAS calls `dsdot`.",
      .shapes =
          [](const RunConfig& config) {
            return flatten_shapes(
                select_shapes(config, "1001", "10000000", "10000000"));
          },
      .write_data = write_numpy_vectors,
      .bytes =
          [](const Shape& shape) { return count_input_bytes(shape) / 2; },
      .implementations = list_implementations,
      .reference = make_digits_verifier<11>};
}

}  // namespace lanefit::bench
