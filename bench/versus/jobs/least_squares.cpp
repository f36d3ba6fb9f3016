#include "lanefit/least_squares.hpp"

#include <algorithm>
#include <cmath>

#include "jobs/common/job.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {
namespace {

// Wide data has many minimizers, and the gradient is zero at all of them.
Verifier make_minimum_verifier(const Inputs& in) {
  return [&in](Values answer) {
    if (answer.size() != in.x.cols + 1) return false;
    const Gradient derivatives =
        plain::gradient(in.x, in.y, unflatten_model(answer));
    const auto is_near_zero = [](double derivative) {
      return std::abs(derivative) < 1e-10;
    };
    return is_near_zero(derivatives.db) &&
           std::all_of(derivatives.dw.begin(), derivatives.dw.end(),
                       is_near_zero);
  };
}

// The usual shapes, and a few between their widths.
std::vector<Shape> list_least_squares_shapes(const RunConfig& config) {
  std::vector<Shape> shapes = list_solver_shapes(config);
  if (!config.custom_shapes.empty()) return shapes;
  const std::vector<Shape> more =
      select_shapes(config, "300x5d 8x30", "100000x16d",
                    "1000000x16d 500000x24 200000x50 20000x400");
  shapes.insert(shapes.end(), more.begin(), more.end());
  return shapes;
}

std::vector<Implementation> list_implementations(const Shape& shape) {
  std::vector<Implementation> implementations{
      peer("sklearn", library::sklearn, Threads::one_and_all),
      peer("numpy", library::numpy, Threads::one_and_all),
      peer("numpy_normal", library::numpy, Threads::one_and_all),
      peer("openblas_normal", library::openblas, Threads::one_and_all)};
  // lstsq is slow, and never the fastest.
  implementations[1].headline_only = true;
  if (shape.rows > shape.cols) {
    implementations.push_back(
        peer("openblas_blocks", library::openblas, Threads::one_and_all));
  }
  implementations.push_back(
      make_lanefit_implementation([](const Inputs& in) -> Kernel {
        return [&in] { return least_squares(in.x, in.y).model; };
      }));
  implementations.push_back(make_read_ceiling());
  if (!shape.is_large()) return implementations;
  // Half of XᵀX, or of XXᵀ if that is smaller.
  const auto order = static_cast<double>(std::min(shape.rows, shape.cols));
  implementations.push_back(make_compute_ceiling(
      static_cast<double>(shape.rows * shape.cols) * (order + 1) / 2));
  return implementations;
}

}  // namespace

Job least_squares_job() {
  return {
      .description =
          "The least-squares solution. `sklearn` and `numpy` are the "
          "obvious calls, `LinearRegression` and `lstsq`. The other peers "
          "solve the normal equations, or their form with XXᵀ on wide "
          "data; `openblas_blocks` sums XᵀX by blocks of rows that stay in "
          "cache. That is far quicker, but finds no dependent columns, and "
          "on a shape with a `d` loses digits that lanefit recovers.",
      .shapes = list_least_squares_shapes,
      .implementations = list_implementations,
      .reference = make_minimum_verifier,
      .report_memory = true};
}

}  // namespace lanefit::bench
