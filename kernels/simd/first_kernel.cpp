// The first Highway kernel to read: a dot product, with every line of the
// boilerplate explained. The other kernels use the same boilerplate silently.
//
// CPUs differ in their vector instructions. Highway calls each family a
// target, compiles this file once for each, and picks the best when the
// program runs. One binary is then fast on an old laptop and a new server.

#include "lanefit/first_kernel.hpp"

#include "lanefit/machine.hpp"

// [dispatch-include]
// foreach_target.h includes this very file again, once for each target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/first_kernel.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>
// [/dispatch-include]

// [dispatch-namespace]
// From here on, the compiler may use the current target's instructions.
HWY_BEFORE_NAMESPACE();
// HWY_NAMESPACE is N_AVX2, N_NEON and so on: each copy gets its own name.
namespace lanefit::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
// [/dispatch-namespace]

// [dot-simd]
double simple_dot(const double* w, const double* x, size_t n) {
  const hn::ScalableTag<double> d;  // "as many doubles as a vector holds"
  const size_t lanes = hn::Lanes(d);

  auto sums = hn::Zero(d);  // one accumulator in each lane
  size_t j = 0;
  for (; j + lanes <= n; j += lanes) {
    // sums += w·x in every lane at once. LoadU takes any address.
    sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), sums);
  }
  double sum = hn::GetLane(hn::SumOfLanes(d, sums));  // add the lanes up

  for (; j < n; ++j) {  // the tail: too few to fill a vector
    sum += w[j] * x[j];
  }
  return sum;
}
// [/dot-simd]

size_t count_lanes() {
  return hn::Lanes(hn::ScalableTag<double>());
}

// [dispatch-export]
}  // namespace lanefit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();  // back to instructions that every CPU has

#if HWY_ONCE  // true on the last inclusion only
namespace lanefit {

HWY_EXPORT(simple_dot);  // a table of pointers, one to each copy

double simple_simd_dot(Values w, Values x) {
  // The first call asks the CPU what it supports; later ones index the table.
  return HWY_DYNAMIC_DISPATCH(simple_dot)(w.data(), x.data(), w.size());
}
// [/dispatch-export]

HWY_EXPORT(count_lanes);

std::size_t simd_lanes() {
  return HWY_DYNAMIC_DISPATCH(count_lanes)();
}

}  // namespace lanefit
#endif
