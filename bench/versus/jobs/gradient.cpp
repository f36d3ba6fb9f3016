#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

std::vector<Implementation> list_implementations(const Shape&) {
  return add_blas_peers(
      {make_loop_implementation([](const Inputs& in) -> Kernel {
         return [&in] { return plain::gradient(in.x, in.y, in.model); };
       }),
       make_lanefit_implementation([](const Inputs& in) -> Kernel {
         return [&in] { return gradient(in.x, in.y, in.model); };
       }),
       make_read_ceiling(),
       peer("openblas_blocks", library::openblas, Threads::one_and_all),
       peer("fused_loop", library::compiler, Threads::one_and_all)});
}

}  // namespace

Job gradient_job() {
  return {
      .description =
          "The cost and its gradient. `openblas`, `eigen` and `numpy` "
          "multiply by X and then by its transpose, which reads it from "
          "memory twice. `openblas_blocks` makes those calls on 256 kB of "
          "rows at a time, "
          "so the second finds them in cache. `fused_loop` is one pass in "
          "plain C++, which the compiler vectorized for this CPU.",
      .implementations = list_implementations,
      .reference = [](const Inputs& in) {
        return make_tolerance_verifier(
            flatten_result(plain::gradient(in.x, in.y, in.model)));
      }};
}

}  // namespace lanefit::bench
