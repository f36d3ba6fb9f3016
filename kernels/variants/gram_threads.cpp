// The Gram matrix on every core. It is a sum over the rows of X, so each
// partition of the rows gets a G of its own, and no two threads write to one.

#include <vector>

#include "runtime/blocks.hpp"
#include "simd/kernels.hpp"
#include "variants/gram.hpp"

namespace lanefit::variants {

Matrix compute_gram_threads(MatrixView x) {
  // A partition must be long enough to amortize clearing and adding its G.
  const Blocks blocks(x.rows, x.cols, 8 * x.cols + gram_block_rows);
  std::vector<Matrix> parts(blocks.count());
  Matrix g(x.cols, x.cols, 0.0);
  // [variant-gram-threads]
  blocks.for_each_block([&](Block block) {  // on several threads
    const MatrixView rows = x.slice(block.first, block.rows);
    parts[block.index] = compute_gram_symmetry(rows);
  });
  for (const Matrix& part : parts) {
    simd::axpy(1.0, part.values(), g.values());  // g += part
  }
  // [/variant-gram-threads]
  return g;
}

}  // namespace lanefit::variants
