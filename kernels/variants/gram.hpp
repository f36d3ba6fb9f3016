// Lesson 24's variants: the Gram matrix G = XᵀX, from three loops to the
// library's kernel. X is m×n, G is n×n, and G(j, k) = Σᵢ X(i, j)·X(i, k).
#pragma once

#include <array>
#include <cstddef>

#include "lanefit/matrix.hpp"

namespace lanefit::variants {

// The rows of X that the variants from compute_gram_blocks on work through at
// a time.
inline constexpr std::size_t gram_block_rows = 64;

// These take any shape, and fill all of G.
Matrix compute_gram_three_loops(MatrixView x);
Matrix compute_gram_row_by_row(MatrixView x);
Matrix compute_gram_lanes(MatrixView x);
Matrix compute_gram_tiles(MatrixView x);
Matrix compute_gram_blocks(MatrixView x);

// In these, only the entries with k ≤ j are valid.
Matrix compute_gram_symmetry(MatrixView x);
Matrix compute_gram_threads(MatrixView x);
// The pass that least_squares makes. It throws unless m > n.
Matrix compute_gram_library(MatrixView x);

struct GramVariant {
  const char* name;
  Matrix (*gram)(MatrixView x);
  bool lower_only = false;
};

inline constexpr std::array<GramVariant, 8> gram_variants{{
    {"three loops", compute_gram_three_loops},
    {"row by row", compute_gram_row_by_row},
    {"lanes", compute_gram_lanes},
    {"tiles", compute_gram_tiles},
    {"blocks", compute_gram_blocks},
    {"symmetry", compute_gram_symmetry, true},
    {"threads", compute_gram_threads, true},
    {"library", compute_gram_library, true},
}};

}  // namespace lanefit::variants
