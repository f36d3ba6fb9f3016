#include "variants/fma_probe.hpp"

#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "variants/fma_probe.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lanefit::variants::HWY_NAMESPACE {
using namespace simd::HWY_NAMESPACE;

template <class D>
HWY_INLINE hn::Vec<D> apply_interest(D d, hn::Vec<D> balance) {
  return hn::MulAdd(balance, hn::Set(d, yearly_growth),
                    hn::Set(d, yearly_deposit));
}

double run_one_chain(Values balances, size_t years) {
  double sum = 0.0;
  // [fma-latency-probe]
  for_each_vector(balances.size(), [&](auto d, size_t i) HWY_ATTR {
    auto balance = hn::LoadU(d, &balances[i]);
    for (size_t year = 0; year < years; ++year) {
      balance = apply_interest(d, balance);  // one MulAdd
    }
    sum += reduce_sum(d, balance);
  });
  // [/fma-latency-probe]
  return sum;
}

// Twelve dependency chains hide the FMA latency of most CPUs, and still fit
// in the sixteen registers of AVX2.
double run_twelve_chains(Values balances, size_t years) {
  const Doubles d;
  const size_t lanes = hn::Lanes(d);
  Vector sums = hn::Zero(d);
  size_t i = 0;
  for (; i + 12 * lanes <= balances.size(); i += 12 * lanes) {
    // Prefetching overlaps the memory accesses with the loop over `years`.
    const auto load_vector = [&](size_t k) HWY_ATTR {
      return load_and_prefetch(&balances[i + k * lanes]);
    };
    Vector v0 = load_vector(0), v1 = load_vector(1), v2 = load_vector(2),
           v3 = load_vector(3);
    Vector v4 = load_vector(4), v5 = load_vector(5), v6 = load_vector(6),
           v7 = load_vector(7);
    Vector v8 = load_vector(8), v9 = load_vector(9), v10 = load_vector(10),
           v11 = load_vector(11);
    for (size_t year = 0; year < years; ++year) {
      v0 = apply_interest(d, v0);
      v1 = apply_interest(d, v1);
      v2 = apply_interest(d, v2);
      v3 = apply_interest(d, v3);
      v4 = apply_interest(d, v4);
      v5 = apply_interest(d, v5);
      v6 = apply_interest(d, v6);
      v7 = apply_interest(d, v7);
      v8 = apply_interest(d, v8);
      v9 = apply_interest(d, v9);
      v10 = apply_interest(d, v10);
      v11 = apply_interest(d, v11);
    }
    v0 = hn::Add(hn::Add(v0, v1), hn::Add(v2, v3));
    v4 = hn::Add(hn::Add(v4, v5), hn::Add(v6, v7));
    v8 = hn::Add(hn::Add(v8, v9), hn::Add(v10, v11));
    sums = hn::Add(sums, hn::Add(hn::Add(v0, v4), v8));
  }
  return reduce_sum(d, sums) + run_one_chain(balances.subspan(i), years);
}

}  // namespace lanefit::variants::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lanefit::variants {

HWY_EXPORT(run_one_chain);
HWY_EXPORT(run_twelve_chains);

double run_fma_latency_probe(Values balances, std::size_t years) {
  return HWY_DYNAMIC_DISPATCH(run_one_chain)(balances, years);
}

double run_fma_throughput_probe(Values balances, std::size_t years) {
  return HWY_DYNAMIC_DISPATCH(run_twelve_chains)(balances, years);
}

double compute_expected_probe_sum(Values balances, std::size_t years) {
  const double growth = std::pow(yearly_growth, static_cast<double>(years));
  const double deposits = yearly_deposit * (growth - 1) / (yearly_growth - 1);
  return growth * std::accumulate(balances.begin(), balances.end(), 0.0) +
         deposits * static_cast<double>(balances.size());
}

}  // namespace lanefit::variants
#endif
