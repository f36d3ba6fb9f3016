// Householder QR with column pivoting. It takes the columns one at a time,
// and so can tell when one is a linear combination of those already taken.
#pragma once

#include "solve/factor.hpp"

namespace lanefit {

// The relative error of the QR updates over `rows` rows. A value is rounded
// once for each row of its tile, and once for each later tile.
double estimate_summation_error(std::size_t rows);

// Fills in all of `factor` but its constant columns. The rest are `varying`.
void factorize_pivoted_qr(const StandardizedData& data,
                          std::vector<std::size_t> varying,
                          Factorization& factor);

}  // namespace lanefit
