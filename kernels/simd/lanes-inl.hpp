// Small helpers that the kernels share.
//
// A header named -inl is compiled once for each SIMD target. Its guard flips
// with HWY_TARGET_TOGGLE, which Highway flips between targets.
//
// Highway's other names, in the kernels that follow:
//
//   HWY_INLINE     copy this function into its callers, to save the call
//   HWY_ATTR       this lambda may use the target's instructions too
//   HWY_RESTRICT   no other pointer reaches this memory
//   HWY_ALIGN      start this array where Load may read it, unlike LoadU
//   MaxLanes       this target's maximum lane count, as a constant
//   Rebind         a tag with as many lanes, of another type

#if defined(LANEFIT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEFIT_LANES_INL
#undef LANEFIT_LANES_INL
#else
#define LANEFIT_LANES_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A tag, by custom called d, holds no data: its type tells Highway what kind
// of vector is meant. A function with a `class D` takes a tag of any width:
// ScalableTag is the widest, and CappedTag<double, 4> has at most four lanes.
using Doubles = hn::ScalableTag<double>;
using OneDouble = hn::CappedTag<double, 1>;
using Vector = hn::Vec<Doubles>;

// Memory is transferred in cache lines of 64 bytes.
constexpr size_t doubles_per_cache_line = 8;

// Memory latency is about 100 ns, in which a core reads about 4 kB.
constexpr size_t prefetch_distance = 4096 / sizeof(double);

// The sum of a vector's lanes: a horizontal reduction.
template <class D>
HWY_INLINE double reduce_sum(D d, hn::Vec<D> v) {
  return hn::GetLane(hn::SumOfLanes(d, v));
}

// Calls process_vector(d, i) on each whole vector of n elements, then on each
// element of the tail with a one-lane tag, so one loop body serves both.
template <class Function>
HWY_INLINE void for_each_vector(size_t n, const Function& process_vector) {
  const Doubles d;
  size_t i = 0;
  for (; i + hn::Lanes(d) <= n; i += hn::Lanes(d)) {
    process_vector(d, i);
  }
  // The second test is always true. It tells the compiler that the tail is
  // short, so that it does not vectorize this loop too.
  for (size_t k = 1; i < n && k < hn::Lanes(d); ++i, ++k) {
    process_vector(OneDouble(), i);
  }
}

// Starts fetching the cache line `ahead` elements past p. That may be past
// the end of the array: a prefetch never crashes.
template <class T>
HWY_INLINE void prefetch(const T* p, size_t ahead) {
  const uintptr_t address =
      reinterpret_cast<uintptr_t>(p) + ahead * sizeof(T);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): p + ahead could be undefined
  hwy::Prefetch(reinterpret_cast<const T*>(address));
}

// Keeps memory busy while a loop works on data that are in cache already:
// each iteration prefetches `step` doubles further on.
struct Prefetcher {
  const double* from = nullptr;
  size_t ahead = 0;
  size_t step = 0;

  HWY_INLINE void prefetch_next() {
    prefetch(from, ahead);
    ahead += step;
  }
};

// How far ahead to prefetch in an array of this size. A short one is not
// worth it: most requests would land past its end, where they can be slow.
HWY_INLINE size_t get_prefetch_distance(size_t size) {
  return size < 4 * prefetch_distance ? 0 : prefetch_distance;
}

// Loads a vector of a long array, and starts fetching a later one.
HWY_INLINE Vector load_and_prefetch(const double* p,
                                    size_t distance = prefetch_distance) {
  prefetch(p, distance);
  return hn::LoadU(Doubles(), p);
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
