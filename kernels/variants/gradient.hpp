// Lesson 17's variants: the cost and its gradient, from the plain loops to
// the library's kernel. Each variant below runs on one thread, takes any
// shape, and rejects mismatched ones as lanefit::gradient does.
#pragma once

#include <array>

#include "lanefit/model.hpp"
#include "lanefit/plain.hpp"

namespace lanefit::variants {

// BLAS's method, e = Xw + b − y and then Xᵀe, on our own kernels.
Gradient compute_gradient_two_passes(MatrixView x, Values y,
                                     const Model& model);
// The same on each block of rows, so that the second pass reads from cache.
Gradient compute_gradient_blocks(MatrixView x, Values y, const Model& model);

// One pass, with lanes across features.
Gradient compute_gradient_one_row(MatrixView x, Values y, const Model& model);
Gradient compute_gradient_four_rows(MatrixView x, Values y,
                                    const Model& model);

// One pass, with lanes across examples.
Gradient compute_gradient_row_per_lane(MatrixView x, Values y,
                                       const Model& model);

struct GradientVariant {
  const char* name;
  Gradient (*gradient)(MatrixView x, Values y, const Model& model);
};

inline constexpr std::array<GradientVariant, 7> gradient_variants{{
    {"plain loops", plain::gradient},
    {"two passes", compute_gradient_two_passes},
    {"blocks", compute_gradient_blocks},
    {"one row", compute_gradient_one_row},
    {"four rows", compute_gradient_four_rows},
    {"row per lane", compute_gradient_row_per_lane},
    {"library", lanefit::gradient},
}};

}  // namespace lanefit::variants
