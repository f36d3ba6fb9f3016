#include <cmath>
#include <numbers>
#include <random>

#include "jobs/common/job.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::bench {

void write_random_data(int file, const Shape& shape, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  // Uniform on ±√3, which has variance 1.
  const auto draw_uniform = [&] {
    const double unit = static_cast<double>(engine() >> 11) * 0x1p-53;
    return (2 * unit - 1) * std::numbers::sqrt3;
  };
  Matrix x(shape.rows, shape.cols);
  for (double& value : x.values()) {
    value = draw_uniform();
  }
  // Each column becomes the first plus a thousandth of itself, which gives x
  // a condition number in the thousands.
  for (std::size_t i = 0; shape.dependent && i < x.rows(); ++i) {
    for (double& value : x.row(i).subspan(1)) {
      value = x(i, 0) + value / 1000;
    }
  }
  Model model{.w = std::vector<double>(shape.cols), .b = 0.5};
  for (double& weight : model.w) {
    weight = draw_uniform() / std::sqrt(static_cast<double>(shape.cols));
  }
  std::vector<double> y = plain::predict(x, model);
  for (double& value : y) {
    value += 0.5 * draw_uniform();
  }
  write_inputs(file, x, y, model);
}

void write_numpy_vectors(int file, const Shape& shape, std::uint64_t) {
  const Matrix vectors = kit::numpy_vectors(shape.rows);
  write_inputs(file, {vectors.data(), shape.rows, 1}, vectors.row(1),
               {.w = {0.0}});
}

}  // namespace lanefit::bench
