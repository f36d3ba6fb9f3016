// Reads and writes memory, with only a checksum to prevent dead-code
// elimination.

#include <algorithm>

#include "simd/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/bandwidth.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::simd::HWY_NAMESPACE {

// One core cannot saturate memory bandwidth from one stream of addresses, so
// read four quarters side by side.
double sum_values(const double* in, size_t n) {
  const Doubles d;
  const size_t lanes = hn::Lanes(d);
  const size_t quarter = n / (4 * lanes) * lanes;
  Vector s0 = hn::Zero(d), s1 = s0, s2 = s0, s3 = s0;
  for (size_t i = 0; i < quarter; i += lanes) {
    s0 = hn::Add(s0, hn::LoadU(d, in + i));
    s1 = hn::Add(s1, hn::LoadU(d, in + quarter + i));
    s2 = hn::Add(s2, hn::LoadU(d, in + 2 * quarter + i));
    s3 = hn::Add(s3, hn::LoadU(d, in + 3 * quarter + i));
  }
  double sum = reduce_sum(d, hn::Add(hn::Add(s0, s1), hn::Add(s2, s3)));
  for (size_t i = 4 * quarter; i < n; ++i) {
    sum += in[i];
  }
  return sum;
}

double read_and_write(Values in, std::span<double> out) {
  const double sum = sum_values(in.data(), in.size());
  for_each_vector(out.size(), [&](auto d, size_t i) HWY_ATTR {
    hn::StoreU(hn::Set(d, 1.0), d, out.data() + i);
  });
  return sum;
}

}  // namespace lanefit::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::simd {

HWY_EXPORT(read_and_write);

double read_and_write(Values in, std::span<double> out) {
  return HWY_DYNAMIC_DISPATCH(read_and_write)(in, out);
}

}  // namespace lanefit::simd
#endif
