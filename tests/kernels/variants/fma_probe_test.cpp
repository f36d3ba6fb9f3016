#include "variants/fma_probe.hpp"

#include "tests/kernels/support.hpp"

TEST_CASE("two years of savings, worked by hand") {
  // 1000 becomes 1001.5, and then 1003.0015.
  CHECK_THAT(variants::compute_expected_probe_sum(Doubles{1000}, 2),
             WithinAbs(1003.0015, 1e-10));
}

TEST_CASE("both FMA probes match the formula at every length") {
  for_each_target([] {
    for (std::size_t n = 0; n <= 130; ++n) {
      for (const std::size_t offset : {0, 1, 3}) {
        const Doubles storage = make_random_values(n + offset, n);
        const Values balances = Values(storage).last(n);
        for (const std::size_t years : {0, 1, 7}) {
          CAPTURE(n, offset, years);
          const auto matches_expected = WithinAbs(
              variants::compute_expected_probe_sum(balances, years), 1e-10);
          CHECK_THAT(variants::run_fma_latency_probe(balances, years),
                     matches_expected);
          CHECK_THAT(variants::run_fma_throughput_probe(balances, years),
                     matches_expected);
        }
      }
    }
  });
}
