#include "jobs/common/job.hpp"
#include "lanefit/bandwidth.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

Kernel prepare_predict(const Inputs& in) {
  return [&in, out = Matrix(in.x.rows, 1)]() mutable {
    predict(in.x, in.model, out.values());
    return out.values();
  };
}

Kernel prepare_ceiling(const Inputs& in) {
  return [&in, out = Matrix(in.x.rows, 1)]() mutable {
    return read_and_write(in.x.values(), out.values());
  };
}

std::vector<Implementation> list_implementations(const Shape&) {
  return add_blas_peers({make_lanefit_implementation(prepare_predict),
                         make_ceiling(prepare_ceiling, [](const Inputs& in) {
                           return make_sum_verifier(in.x.values());
                         })});
}

}  // namespace

Job predict_job() {
  return {.description =
              "One prediction for each row. Every library writes into a "
              "buffer that already exists, and so does the ceiling.",
          .implementations = list_implementations,
          .reference = [](const Inputs& in) {
            return make_tolerance_verifier(plain::predict(in.x, in.model));
          }};
}

}  // namespace lanefit::bench
