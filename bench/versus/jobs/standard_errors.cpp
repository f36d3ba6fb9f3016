#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/uncertainty.hpp"

namespace lanefit::bench {
namespace {

// The classical errors of w and b, and then the robust ones.
Answer flatten_standard_errors(const Uncertainty& estimate) {
  Answer answer;
  for (const StandardErrors* kind : {&estimate.classical, &estimate.robust}) {
    for (const auto& error : kind->w) {
      answer.push_back(error.value());
    }
    answer.push_back(kind->b.value());
  }
  return answer;
}

Verifier make_errors_verifier(const Inputs& in) {
  Answer expected = plain::compute_standard_errors(in.x, in.y);
  const Answer robust = plain::compute_robust_standard_errors(in.x, in.y);
  expected.insert(expected.end(), robust.begin(), robust.end());
  return make_tolerance_verifier(expected);
}

std::vector<Implementation> list_implementations(const Shape&) {
  return {peer("statsmodels", {"statsmodels"}, Threads::one_and_all),
          peer("numpy_blocks", library::numpy, Threads::one_and_all),
          make_lanefit_implementation([](const Inputs& in) -> Kernel {
            return {[&in] { return uncertainty(in.x, in.y); },
                    flatten_standard_errors};
          }),
          make_read_ceiling()};
}

}  // namespace

Job standard_errors_job() {
  return {
      .description =
          "The fit, with its classical and its robust (HC3) standard errors. "
          "`numpy_blocks` solves the normal equations, and then takes matrix "
          "products on blocks of rows.",
      .shapes =
          [](const RunConfig& config) {
            return select_shapes(config, "300x5", "20000x8",
                                 "1000000x16 50000x100");
          },
      .implementations = list_implementations,
      .reference = make_errors_verifier};
}

}  // namespace lanefit::bench
