#include "runtime/blocks.hpp"

#include "runtime/parallel.hpp"

namespace lanefit {

Block Blocks::get_block(std::size_t index) const {
  // Whole multiples of 8 rows keep each block as well aligned as the first.
  const auto get_first_row = [&](std::size_t k) {
    const std::size_t row = rows_ * k / count_;
    return k < count_ && rows_ >= 8 * count_ ? row / 8 * 8 : row;
  };
  return {index, get_first_row(index),
          get_first_row(index + 1) - get_first_row(index)};
}

void Blocks::run_on_threads(const std::function<void(Block)>& work) const {
  const auto run_block = [&](std::size_t index) { work(get_block(index)); };
  if (try_run_parallel(count_, run_block)) return;
  for (std::size_t index = 0; index < count_; ++index) {
    run_block(index);
  }
}

}  // namespace lanefit
