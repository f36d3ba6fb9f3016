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
  auto s00 = hn::Zero(d), s01 = s00, s02 = s00;
  auto s10 = s00, s11 = s00, s12 = s00;
  auto s20 = s00, s21 = s00, s22 = s00;
  for (size_t i = 0; i < a.rows; ++i) {
    const double* row = b.row(i).data();
    const auto b0 = hn::LoadU(d, row);
    const auto b1 = hn::LoadU(d, row + lanes);
    const auto b2 = hn::LoadU(d, row + 2 * lanes);

    // Each of the six values that are loaded is used three times.
    const auto a0 = hn::Set(d, a(i, 0));
    s00 = hn::MulAdd(a0, b0, s00);
    s01 = hn::MulAdd(a0, b1, s01);
    s02 = hn::MulAdd(a0, b2, s02);
    const auto a1 = hn::Set(d, a(i, 1));
    s10 = hn::MulAdd(a1, b0, s10);
    s11 = hn::MulAdd(a1, b1, s11);
    s12 = hn::MulAdd(a1, b2, s12);
    const auto a2 = hn::Set(d, a(i, 2));
    s20 = hn::MulAdd(a2, b0, s20);
    s21 = hn::MulAdd(a2, b1, s21);
    s22 = hn::MulAdd(a2, b2, s22);
  }

  // A lambda needs HWY_ATTR to use the target's instructions.
  const auto add_to_c = [&](size_t j, size_t vector, auto sums) HWY_ATTR {
    double* to = c + j * b.cols + vector * lanes;
    hn::StoreU(hn::Add(hn::LoadU(d, to), sums), d, to);
  };
  add_to_c(0, 0, s00), add_to_c(0, 1, s01), add_to_c(0, 2, s02);
  add_to_c(1, 0, s10), add_to_c(1, 1, s11), add_to_c(1, 2, s12);
  add_to_c(2, 0, s20), add_to_c(2, 1, s21), add_to_c(2, 2, s22);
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
