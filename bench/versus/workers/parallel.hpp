// Threads for the peers that have none of their own.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "workers/inputs.hpp"

namespace lanefit::bench {

struct Partition {
  std::size_t thread = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

// Calls `work` on each thread, with an equal partition of `item_count`.
template <class Work>
void for_each_partition(std::size_t item_count, std::size_t threads,
                        const Work& work) {
  if (threads == 1) return work(Partition{.count = item_count});
#ifdef _OPENMP
#pragma omp parallel for num_threads(threads)
#endif
  for (std::size_t k = 0; k < threads; ++k) {
    const std::size_t first = item_count * k / threads;
    work(Partition{k, first, item_count * (k + 1) / threads - first});
  }
}

// Sums over the rows of x, to which each thread adds in a copy of its own.
class ParallelSums {
 public:
  // Under 256 kB, waking a thread costs more than it saves. The copies are a
  // page apart, or a core's prefetches would take its neighbor's lines.
  ParallelSums(const Inputs& in, std::size_t count)
      : rows_(in.x.rows),
        count_(count),
        copies_(in.task.shape.count_bytes() < 256e3 ? 1 : in.task.threads,
                (count / 512 + 2) * 512) {}

  // `add(partition, sums)` adds some rows' terms. Returns the totals.
  template <class Add>
  std::span<double> reduce_rows(const Add& add) {
    for_each_partition(rows_, copies_.rows(), [&](Partition partition) {
      const auto partial_sums = copies_.row(partition.thread).first(count_);
      std::ranges::fill(partial_sums, 0.0);
      add(partition, partial_sums);
    });
    const auto totals = copies_.row(0).first(count_);
    for (std::size_t k = 1; k < copies_.rows(); ++k) {
      for (std::size_t j = 0; j < count_; ++j) {
        totals[j] += copies_(k, j);
      }
    }
    return totals;
  }

 private:
  std::size_t rows_;
  std::size_t count_;
  Matrix copies_;
};

}  // namespace lanefit::bench
