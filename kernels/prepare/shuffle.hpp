#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <vector>

namespace lanefit {

// Row indices in a random order. std::shuffle would do, but its result
// differs between standard libraries, and a seed should mean one order.
class Shuffler {
 public:
  Shuffler(std::size_t rows, std::uint64_t seed)
      : order_(rows), random_(seed) {
    std::iota(order_.begin(), order_.end(), std::size_t{0});
  }

  std::span<const std::size_t> shuffle_indices() {
    for (std::size_t remaining = order_.size(); remaining > 1; --remaining) {
      std::swap(order_[remaining - 1], order_[random_() % remaining]);
    }
    return order_;
  }

 private:
  std::vector<std::size_t> order_;
  std::mt19937_64 random_;
};

}  // namespace lanefit
