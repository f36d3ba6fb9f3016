#include <algorithm>

#include "variant.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "18_register_tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lanefit::exercise::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void add_tile(MatrixView a, MatrixView b, double* c) {
  const hn::ScalableTag<double> d;
  const size_t step = is_variant("four") ? 4 : hn::Lanes(d);
  const bool from_c = is_variant("starts from c");
  // An array stands for the registers: the checker cannot tell them apart.
  std::vector<double> accumulators(3 * b.cols + 64);
  if (from_c) std::copy_n(c, 3 * b.cols, accumulators.begin());
  double* sums = is_variant("sums in c") ? c : accumulators.data();
  const bool aligned = is_variant("Load");
  const bool discards_sum = is_variant("Mul"), scalar = is_variant("scalar");
  const bool one_a = is_variant("one a"), one_b = is_variant("one b");
  const bool backwards = is_variant("last row first");
  for (size_t n = 0; n < a.rows; ++n) {
    const size_t i = backwards ? a.rows - 1 - n : n;
    for (size_t j = 0; j < 3; ++j) {
      const double factor = a(i, one_a ? 0 : j);
      for (size_t k = 0; scalar && k < b.cols; ++k)
        sums[j * b.cols + k] += factor * b(i, k);
      for (size_t k = 0; !scalar && k < 3 * step; k += step) {
        const double* from = b.row(i).data() + (one_b ? 0 : k);
        double* to = sums + j * b.cols + k;
        const auto next =
            hn::MulAdd(hn::Set(d, factor),
                       aligned ? hn::Load(d, from) : hn::LoadU(d, from),
                       discards_sum ? hn::Zero(d) : hn::LoadU(d, to));
        hn::StoreU(next, d, to);
      }
    }
  }
  const bool overwrites = from_c || is_variant("overwrites");
  for (size_t k = 0; sums != c && k < 3 * b.cols; ++k)
    c[k] = overwrites ? sums[k] : c[k] + sums[k];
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
