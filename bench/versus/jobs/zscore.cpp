#include "jobs/common/job.hpp"
#include "lanefit/bandwidth.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

Kernel prepare_zscore(const Inputs& in) {
  return [&in] { return Scaler::fit(in.x, Scaling::z_score).apply(in.x); };
}

// On large data, most of the time is page faults on the new matrix.
Kernel prepare_ceiling(const Inputs& in) {
  return [&in] {
    const double first_pass = read_once(in.x.values());
    Matrix out(in.x.rows, in.x.cols);
    return (first_pass + read_and_write(in.x.values(), out.values())) / 2;
  };
}

std::vector<Implementation> list_implementations(const Shape&) {
  return {peer("eigen", library::eigen, Threads::one),
          peer("numpy", library::numpy, Threads::one),
          peer("sklearn", library::sklearn, Threads::one),
          make_lanefit_implementation(prepare_zscore),
          make_ceiling(prepare_ceiling, [](const Inputs& in) {
            return make_sum_verifier(in.x.values());
          })};
}

}  // namespace

Job zscore_job() {
  return {.description =
              "Finds each column's mean and deviation, and scales X into a "
              "new matrix. The ceiling reads X twice, as a z-score must, and "
              "fills a new matrix.",
          .bytes = [](const Shape& shape) { return 3 * shape.count_bytes(); },
          .implementations = list_implementations,
          .reference =
              [](const Inputs& in) {
                return make_tolerance_verifier(flatten_result(
                    plain::scale_columns(in.x, Scaling::z_score)));
              }};
}

}  // namespace lanefit::bench
