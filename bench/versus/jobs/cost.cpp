#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

std::vector<Implementation> list_implementations(const Shape&) {
  return add_blas_peers(
      {make_loop_implementation([](const Inputs& in) -> Kernel {
         return [&in] { return plain::cost(in.x, in.y, in.model); };
       }),
       make_lanefit_implementation([](const Inputs& in) -> Kernel {
         return [&in] { return cost(in.x, in.y, in.model); };
       }),
       make_read_ceiling()});
}

}  // namespace

Job cost_job() {
  return {
      .description =
          "The cost J. The peers store the errors and then square them; "
          "lanefit never stores them.",
      .implementations = list_implementations,
      .reference = [](const Inputs& in) {
        return make_tolerance_verifier({plain::cost(in.x, in.y, in.model)});
      }};
}

}  // namespace lanefit::bench
