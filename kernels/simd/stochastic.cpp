// One epoch of mini-batch descent.

#include <algorithm>
#include <vector>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/stochastic.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// Shuffled rows defeat the hardware prefetcher, but we know the order. A long
// row needs only its start fetched: the hardware continues from there.
HWY_INLINE void prefetch_example(MatrixView x, const double* y, size_t i) {
  const size_t length = std::min(x.cols, 16 * doubles_per_cache_line);
  for (size_t j = 0; j < length + doubles_per_cache_line - 1;
       j += doubles_per_cache_line) {
    prefetch(x.row(i).data(), std::min(j, length - 1));
  }
  prefetch(y, i);
}

// [stochastic-epoch]
double run_stochastic_epoch(const MatrixView& x, const double* y,
                            const Epoch& epoch, double* w, double b) {
  constexpr size_t rows_ahead = 16;
  const size_t m = epoch.order.size(), n = x.cols;
  std::vector<double> e(epoch.batch_size);
  size_t step = epoch.first_step;
  for (size_t first = 0; first < m; first += epoch.batch_size, ++step) {
    const size_t* batch = epoch.order.data() + first;
    const size_t count = std::min(epoch.batch_size, m - first);
    // All of a batch's errors are computed before any weight changes.
    for (size_t k = 0; k < count; ++k) {
      if (first + k + rows_ahead < m) {
        prefetch_example(x, y, batch[k + rows_ahead]);
      }
      e[k] = dot_product(w, x.row(batch[k]).data(), n) + b - y[batch[k]];
    }
    const double slowdown = 1 + epoch.decay * static_cast<double>(step);
    const double rate = epoch.alpha / (slowdown * static_cast<double>(count));
    for (size_t k = 0; k < count; ++k) {
      update_weights(w, rate * e[k], x.row(batch[k]).data(), n);
      b -= rate * e[k];
    }
  }
  return b;
}
// [/stochastic-epoch]

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(run_stochastic_epoch);

double run_stochastic_epoch(const MatrixView& x, const double* y,
                            const Epoch& epoch, double* w, double b) {
  return HWY_DYNAMIC_DISPATCH(run_stochastic_epoch)(x, y, epoch, w, b);
}

}  // namespace lanefit::simd
#endif
