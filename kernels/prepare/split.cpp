#include "lanefit/split.hpp"

#include <algorithm>
#include <cmath>

#include "prepare/shuffle.hpp"
#include "runtime/checks.hpp"

namespace lanefit {
namespace {

Dataset gather_rows(MatrixView x, Values y,
                    std::span<const std::size_t> rows) {
  Dataset part{Matrix(rows.size(), x.cols), std::vector<double>(rows.size())};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::copy_n(x.row(rows[i]).data(), x.cols, part.x.row(i).data());
    part.y[i] = y[rows[i]];
  }
  return part;
}

}  // namespace

Split train_test_split(MatrixView x, Values y, const SplitOptions& options) {
  const char* caller = "train_test_split";
  require_shape(caller, x, "y", y.size(), x.rows);
  if (x.rows < 2) throw_invalid_argument(caller, "one row cannot be split");
  if (!(options.test_share > 0 && options.test_share < 1)) {
    throw_invalid_argument(caller, "test_share must be between 0 and 1");
  }
  const std::size_t test_rows = std::clamp<std::size_t>(
      std::llround(options.test_share * static_cast<double>(x.rows)), 1,
      x.rows - 1);
  Shuffler shuffler(x.rows, options.seed);
  const auto order = shuffler.shuffle_indices();
  return {.train = gather_rows(x, y, order.subspan(test_rows)),
          .test = gather_rows(x, y, order.first(test_rows))};
}

}  // namespace lanefit
