// Unconditional threading, to show the overhead that the library's Blocks
// avoids.

#include "runtime/parallel.hpp"
#include "simd/kernels.hpp"
#include "variants/dot.hpp"

namespace lanefit::variants {

double dot_always_threaded(Values a, Values b) {
  const auto thread_count =
      static_cast<std::size_t>(count_startable_threads());
  double sum = 0.0;
#ifdef _OPENMP
#pragma omp parallel for num_threads(thread_count) reduction(+ : sum)
#endif
  for (std::size_t k = 0; k < thread_count; ++k) {
    const std::size_t first = a.size() * k / thread_count;
    const std::size_t count = a.size() * (k + 1) / thread_count - first;
    sum += simd::dot(a.data() + first, b.data() + first, count);
  }
  return sum;
}

}  // namespace lanefit::variants
