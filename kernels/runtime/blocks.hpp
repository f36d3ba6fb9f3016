// Deterministic parallel loops and reductions over rows.
//
// Rounding makes a sum depend on its order. So the rows are partitioned into
// blocks by the data's shape alone, each block keeps its own partial result,
// and `reduce` merges those in order. Which thread ran a block then cannot
// matter.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

namespace lanefit {

struct Block {
  std::size_t index;
  std::size_t first;  // row
  std::size_t rows;
};

enum class MergeOrder {
  sequential,  // ((a + b) + c) + d
  pairwise,    // (a + b) + (c + d), which has less rounding error
};

// [blocks]
class Blocks {
 public:
  static constexpr std::size_t max_count = 256;
  // Waking a thread takes about as long as reading this many doubles.
  static constexpr std::size_t min_work = 32'768;

  // `width` is the work in a row, in doubles read. Where each block keeps a
  // large partial result, `min_rows` amortizes its cost.
  Blocks(std::size_t rows, std::size_t width, std::size_t min_rows = 1)
      : rows_(rows) {
    if (rows * width < 2 * min_work) return;
    const auto useful_count =
        std::min(rows * width / min_work, rows / min_rows);
    count_ =
        std::bit_floor(std::clamp<std::size_t>(useful_count, 1, max_count));
  }
  // [/blocks]

  std::size_t count() const { return count_; }

  // Calls work(Block) for each block, on several threads where that is
  // faster.
  template <class Work>
  void for_each_block(const Work& work) const {
    if (count_ == 1) return work(Block{0, 0, rows_});
    run_on_threads(std::cref(work));
  }

  // Computes a partial result for each block, and combines them with
  // merge(total, partial) in an order that depends only on count().
  template <class Compute, class Merge>
  auto reduce(const Compute& compute, const Merge& merge,
              MergeOrder order = MergeOrder::sequential) const {
    if (count_ == 1) return compute(Block{0, 0, rows_});
    std::invoke_result_t<Compute, Block> partials[max_count];
    for_each_block(
        [&](Block block) { partials[block.index] = compute(block); });
    if (order == MergeOrder::sequential) {
      for (std::size_t k = 1; k < count_; ++k) {
        merge(partials[0], partials[k]);
      }
    } else {  // count_ is a power of two
      for (std::size_t stride = 1; stride < count_; stride *= 2) {
        for (std::size_t k = 0; k < count_; k += 2 * stride) {
          merge(partials[k], partials[k + stride]);
        }
      }
    }
    return std::move(partials[0]);
  }

  // The sum of compute(Block) over the blocks.
  template <class Compute>
  double reduce_sum(const Compute& compute) const {
    return reduce(compute,
                  [](double& total, double partial) { total += partial; });
  }

 private:
  Block get_block(std::size_t index) const;
  void run_on_threads(const std::function<void(Block)>& work) const;

  std::size_t rows_;
  std::size_t count_ = 1;
};

}  // namespace lanefit
