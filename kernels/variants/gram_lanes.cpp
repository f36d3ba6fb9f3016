// The Gram matrix a row of X at a time, with lanes along the rows of G.
// Every multiply-add loads a vector of sums and stores it again.

#include "variants/gram.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/gram_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

void add_outer_products(MatrixView x, Matrix& g) {
  for (size_t i = 0; i < x.rows; ++i) {
    const double* row = x.row(i).data();
    for (size_t j = 0; j < x.cols; ++j) {
      // [variant-gram-lanes]
      const double a = row[j];
      double* sums = &g(j, 0);
      for_each_vector(x.cols, [&](auto d, size_t k) HWY_ATTR {
        const auto b = hn::LoadU(d, row + k);
        const auto old = hn::LoadU(d, sums + k);
        hn::StoreU(hn::MulAdd(hn::Set(d, a), b, old), d, sums + k);
      });
      // [/variant-gram-lanes]
    }
  }
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(add_outer_products);

Matrix compute_gram_lanes(MatrixView x) {
  Matrix g(x.cols, x.cols, 0.0);
  HWY_DYNAMIC_DISPATCH(add_outer_products)(x, g);
  return g;
}

}  // namespace lanefit::variants
#endif
