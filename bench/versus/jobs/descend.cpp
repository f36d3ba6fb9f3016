#include <algorithm>

#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

// A task's parameters are alpha and the number of iterations.
DescentOptions get_descent_options(const Inputs& in) {
  return {.alpha = in.task.parameters[0],
          .iterations = static_cast<std::size_t>(in.task.parameters[1])};
}

Kernel prepare_descent(const Inputs& in) {
  return [&in, options = get_descent_options(in)] {
    return descend(in.x, in.y, options).model;
  };
}

// The plain loop would take minutes to check a long descent on tall data.
// With A = [x 1], the gradient is (AᵀA·θ − Aᵀy)/m, so these sums are enough.
Answer run_gram_descent(const Inputs& in) {
  const std::size_t n = in.x.cols;
  Matrix sums(n + 1, n + 2, 0.0);  // Aᵀ[A y]
  std::vector<double> row(n + 2, 1.0);
  for (std::size_t i = 0; i < in.x.rows; ++i) {
    std::copy_n(in.x.row(i).begin(), n, row.begin());
    row.back() = in.y[i];
    for (std::size_t j = 0; j <= n; ++j) {
      plain::update(sums.row(j).subspan(j), -row[j], Values(row).subspan(j));
    }
  }
  for (std::size_t j = 0; j <= n; ++j) {
    for (std::size_t k = 0; k < j; ++k) {
      sums(j, k) = sums(k, j);
    }
  }

  const DescentOptions options = get_descent_options(in);
  Model theta{.w = std::vector<double>(n + 2, 0.0)};
  theta.w.back() = -1;  // the weight of Aᵀy
  for (std::size_t step = 0; step < options.iterations; ++step) {
    plain::update(std::span(theta.w).first(n + 1),
                  options.alpha / static_cast<double>(in.x.rows),
                  plain::predict(sums, theta));
  }
  theta.w.pop_back();
  return theta.w;
}

Verifier make_descent_verifier(const Inputs& in) {
  const DescentOptions options = get_descent_options(in);
  if (in.x.rows > in.x.cols && in.x.cols <= 4 * options.iterations)
    return make_tolerance_verifier(run_gram_descent(in));
  std::vector<double> costs;
  return make_tolerance_verifier(flatten_result(
      plain::descend(in.x, in.y, options.alpha, options.iterations, costs)));
}

std::vector<Implementation> list_implementations(const Shape& shape) {
  constexpr double iterations = 1000;
  // `alpha` is small enough that the last iteration still changes the model,
  // so a wrong iteration count fails verification, and is stable at any
  // width.
  const double aspect =
      static_cast<double>(shape.cols) / static_cast<double>(shape.rows);
  const double alpha = 0.002 / (1 + aspect / 100);
  std::vector<Implementation> implementations{
      make_lanefit_implementation(prepare_descent),
      peer("numpy", library::numpy, Threads::one_and_all)};
  // Each pass over x takes the same time, so the time of a few is scaled up.
  if (shape.count_bytes() > 1e6)
    implementations[1].scale = shape.is_large() ? 50 : 10;
  if (shape.rows > 2 * (shape.cols + 2)) {
    implementations.push_back(
        peer("numpy_reduced", library::numpy, Threads::one_and_all));
  }
  for (Implementation& each : implementations)
    each.parameters = {alpha, iterations / each.scale};
  implementations.push_back(make_read_ceiling());
  return implementations;
}

}  // namespace

Job descend_job() {
  return {
      .description =
          "1,000 iterations of gradient descent. On tall data lanefit "
          "first reduces X to a small triangular factor, so its lead "
          "over the `numpy` loop is algorithmic; `numpy_reduced` uses "
          "the same reduction. Where X is over 1 MB, `numpy` runs 20 or 100 "
          "iterations and its time is scaled up. The ceiling reads X once.",
      .shapes = list_solver_shapes,
      .implementations = list_implementations,
      .reference = make_descent_verifier,
      .report_memory = true};
}

}  // namespace lanefit::bench
