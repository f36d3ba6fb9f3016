// Lesson 16's probe: a kernel whose arithmetic intensity grows with `years`,
// while the bytes that it reads stay the same.
//
// Every year each savings account earns interest and takes a deposit, which
// is one FMA. Both variants return the total of the final balances.
#pragma once

#include <cstddef>

#include "lanefit/matrix.hpp"

namespace lanefit::variants {

inline constexpr double yearly_growth = 1.001;
inline constexpr double yearly_deposit = 0.5;

// The first runs one dependency chain, and the second twelve independent
// ones.
double run_fma_latency_probe(Values balances, std::size_t years);
double run_fma_throughput_probe(Values balances, std::size_t years);

// The same total from the formula for a geometric series, to check them by.
double compute_expected_probe_sum(Values balances, std::size_t years);

}  // namespace lanefit::variants
