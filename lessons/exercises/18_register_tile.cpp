// Write a register tile, three rows by three vectors (lesson 24).
//
//   c(j, k) += Σᵢ a(i, j)·b(i, k)        that is, C += AᵀB
//
// a has 3 columns, and b has as many rows of 3·lanes columns. c has 3 rows of
// b.cols doubles, one after another, and already holds sums to add to.
//
//                 b(i, …), three vectors
//               ┌───────┬───────┬───────┐
//     a(i, 0)   │  s00  │  s01  │  s02  │     6 loads feed
//     a(i, 1)   │  s10  │  s11  │  s12  │     9 MulAdds
//     a(i, 2)   │  s20  │  s21  │  s22  │
//               └───────┴───────┴───────┘
//
// Go down the rows once, with the nine sums in nine variables, and write to c
// only after the last row. Row i of b starts at b.row(i).data().
//
// Check your answer with: ./learn check register_tile

#include "kit/checker/exercise.hpp"

// kernels/simd/first_kernel.cpp explains the scaffolding around the function.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "18_register_tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::exercise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void add_tile(MatrixView a, MatrixView b, double* c) {
  const hn::ScalableTag<double> d;
  const size_t lanes = hn::Lanes(d);

  // Your code starts here.
  todo();  // replace this line
  // Your code ends here.
}

}  // namespace lanefit::exercise::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::exercise {
HWY_EXPORT(add_tile);
void add_tile(MatrixView a, MatrixView b, double* c) {
  HWY_DYNAMIC_DISPATCH(add_tile)(a, b, c);
}
}  // namespace lanefit::exercise
#endif
