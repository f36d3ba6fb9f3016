// The library's Gram matrix, in the form that the other variants give it.

#include <stdexcept>

#include "solve/standardized_data.hpp"
#include "variants/gram.hpp"

namespace lanefit::variants {

Matrix compute_gram_library(MatrixView x) {
  if (x.rows <= x.cols || x.cols == 0) {
    throw std::invalid_argument(
        "compute_gram_library: x needs a column, and more rows than columns");
  }
  // The same pass reads a target, for which any m values serve.
  const StandardizedData data("compute_gram_library", x,
                              x.values().first(x.rows),
                              /*centered=*/false);
  Matrix g(x.cols, x.cols, 0.0);
  for (std::size_t j = 0; j < x.cols; ++j) {
    for (std::size_t k = 0; k <= j; ++k) {  // back to the units of x
      g(j, k) = data.gram(j, k) / (data.scale[j] * data.scale[k]);
    }
  }
  return g;
}

}  // namespace lanefit::variants
