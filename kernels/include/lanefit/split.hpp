#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lanefit/matrix.hpp"

namespace lanefit {

struct Dataset {
  Matrix x;
  std::vector<double> y;
};

struct Split {
  Dataset train;
  Dataset test;
};

struct SplitOptions {
  double test_share = 0.2;  // each side gets at least one row
  std::uint64_t seed = 1;
};

// Partitions the rows at random. A seed gives the same split on every system.
Split train_test_split(MatrixView x, Values y,
                       const SplitOptions& options = {});

}  // namespace lanefit
