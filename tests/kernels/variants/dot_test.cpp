#include "variants/dot.hpp"

#include <numeric>

#include "tests/kernels/support.hpp"

TEST_CASE("every variant of the dot product is right at every length") {
  for_each_target([] {
    for (std::size_t n = 0; n <= 130; ++n) {
      for (const std::size_t offset : {0, 1, 3}) {
        const Doubles first = make_random_values(n + offset, n);
        const Doubles second = make_random_values(n + 1, n + 500);
        const Values a = Values(first).last(n);
        const Values b = Values(second).last(n);
        const double expected =
            std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
        for (const auto& variant : variants::dot_variants) {
          CAPTURE(n, offset, variant.name);
          CHECK_THAT(variant.dot(a, b), WithinAbs(expected, 1e-13));
        }
        CHECK_THAT(variants::dot_pragma(a, b), WithinAbs(expected, 1e-13));
      }
    }
  });
}

TEST_CASE("each variant keeps as many accumulators as its name says") {
  for_each_target([] {
    // 2⁵³ absorbs the ones that share its accumulator, and no others.
    Doubles values_with_outlier(1024, 1.0);
    values_with_outlier[0] = 0x1p53;
    const Doubles ones(values_with_outlier.size(), 1.0);
    const auto count_accumulators =
        [&](double (*dot_kernel)(Values, Values)) {
          const double absorbed =
              1024 - (dot_kernel(values_with_outlier, ones) - 0x1p53);
          return 1024 / absorbed;
        };
    const auto lanes = static_cast<double>(simd_lanes());
    CHECK(count_accumulators(plain::dot) == 1);
    CHECK(count_accumulators(variants::dot_1) == lanes);
    CHECK(count_accumulators(variants::dot_2) == 2 * lanes);
    CHECK(count_accumulators(variants::dot_4) == 4 * lanes);
    CHECK(count_accumulators(variants::dot_8) == 8 * lanes);
    CHECK(count_accumulators(dot) == 4 * lanes);
  });
}

TEST_CASE("the threads' partitions cover a vector once") {
  // A parallel loop waits for its slowest thread, which is long on a busy
  // machine: the lengths are few, and the kernel has been tried on all of
  // them above.
  for_each_target([] {
    for (const int thread_count : {1, 3}) {
      set_threads(thread_count);
      for (const std::size_t n : {0, 1, 2, 3, 4, 65, 130}) {
        CAPTURE(thread_count, n);
        const Doubles a = make_random_values(n, 1);
        const Doubles b = make_random_values(n, 2);
        CHECK_THAT(variants::dot_always_threaded(a, b),
                   WithinAbs(plain::dot(a, b), 1e-13));
      }
    }
  });
  set_threads(0);
}
