#include "lanefit/ridge.hpp"

#include <cmath>

#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

// An answer is w, b and the chosen λ. At that λ, the gradient of J plus that
// of the penalty must be zero.
Verifier make_ridge_verifier(const Inputs& in) {
  return [&in](Values answer) {
    if (answer.size() != in.x.cols + 2) return false;
    const Model model = unflatten_model(answer.first(in.x.cols + 1));
    const double penalty = answer.back() / static_cast<double>(in.x.rows);
    const Gradient derivatives = plain::gradient(in.x, in.y, model);
    for (std::size_t j = 0; j < in.x.cols; ++j) {
      const double sigma = plain::summarize(in.x, j).deviation;
      if (!(std::abs(derivatives.dw[j] +
                     penalty * sigma * sigma * model.w[j]) < 1e-10))
        return false;
    }
    return answer.back() > 0 && std::abs(derivatives.db) < 1e-10;
  };
}

Kernel prepare_ridge_search(const Inputs& in) {
  return {[&in] {
            return search_ridge(in.x, in.y, in.task.parameters).best.value();
          },
          [](const Ridge& best) {
            Answer answer = flatten_result(best.model);
            answer.push_back(best.lambda);
            return answer;
          }};
}

std::vector<Implementation> list_implementations(const Shape&) {
  std::vector<Implementation> implementations{
      peer("sklearn", library::sklearn, Threads::one_and_all),
      peer("numpy_blocks", library::numpy, Threads::one_and_all),
      make_lanefit_implementation(prepare_ridge_search)};
  for (Implementation& implementation : implementations) {
    for (int k = 0; k < 50; ++k) {
      implementation.parameters.push_back(std::pow(10.0, -3 + k / 6.0));
    }
  }
  implementations.push_back(make_read_ceiling());
  return implementations;
}

}  // namespace

Job ridge_job() {
  return {.description =
              "Ridge on z-scores, with the best of 50 penalties by "
              "leave-one-out. `sklearn` is `StandardScaler` and `RidgeCV`. "
              "`numpy_blocks` is lanefit's method, by matrix products on "
              "blocks of rows.",
          .shapes =
              [](const RunConfig& config) {
                return select_shapes(config, "300x5", "20000x8",
                                     "200000x16 50000x100");
              },
          .implementations = list_implementations,
          .reference = make_ridge_verifier};
}

}  // namespace lanefit::bench
