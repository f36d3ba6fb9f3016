#include "variants/precision.hpp"

#include "tests/kernels/support.hpp"
#include "variants/variance.hpp"

namespace {

// Integers from −100 to 100, whose short sums are exact.
template <class T>
std::vector<T> make_random_integers(std::size_t count, std::uint64_t seed) {
  std::vector<T> numbers;
  numbers.reserve(count);
  for (const double value : make_random_values(count, seed)) {
    numbers.push_back(static_cast<T>(std::round(100 * value)));
  }
  return numbers;
}

}  // namespace

TEST_CASE("every precision variant is exact where nothing rounds") {
  for_each_target([] {
    for (std::size_t n = 0; n <= 200; ++n) {
      const std::size_t offset = n % 16;
      const auto a = make_random_integers<float>(n + offset, n);
      const auto b = make_random_integers<float>(n, n + 1);
      const auto shifted_a = variants::Floats(a).subspan(offset);
      const double expected = plain::dot_f32(shifted_a, b);
      for (const auto& variant : variants::float_variants) {
        CAPTURE(variant.name, n);
        REQUIRE(variant.dot(shifted_a, b) == expected);
      }
      const Doubles wide_a(a.begin(), a.end()), wide_b(b.begin(), b.end());
      REQUIRE(variants::dot_compensated(Values(wide_a).subspan(offset),
                                        wide_b) == expected);
    }
  });
}

TEST_CASE(
    "the float loop drops small terms, and the later variants keep them") {
  // At 2²⁴ the floats are 2 apart, so adding 1 changes nothing.
  std::vector<float> a(1001, 1.0F);
  const std::vector<float> ones = a;
  a[0] = 0x1p24F;
  CHECK(variants::dot_float_loop(a, ones) == 0x1p24);
  CHECK(variants::dot_float_kahan(a, ones) == 0x1p24 + 1000);
  for_each_target([&] {
    // Only the sum that holds the large term drops its small terms.
    CHECK(variants::dot_float_lanes(a, ones) > 0x1p24 + 700);
    CHECK(variants::dot_float_lanes(a, ones) < 0x1p24 + 1000);
  });
}

TEST_CASE("the compensated dot keeps what products and sums round away") {
  for_each_target([] {
    for (std::size_t n = 3; n <= 40; ++n) {
      CAPTURE(n);
      // (1 + 2⁻³⁰)(1 − 2⁻³⁰) rounds to 1, and is 2⁻⁶⁰ short of it.
      Doubles a(n, 1 + 0x1p-30), b(n, 1 - 0x1p-30);
      a[0] = -static_cast<double>(n - 1), b[0] = 1;
      REQUIRE(variants::dot_compensated(a, b) == a[0] * 0x1p-60);

      Doubles terms(n, 1.0);
      terms.front() = 0x1p60, terms.back() = -0x1p60;
      REQUIRE(variants::dot_compensated(terms, Doubles(n, 1.0)) ==
              static_cast<double>(n - 2));
    }
  });
}

TEST_CASE(
    "the variance variants agree near zero; one pass fails far from it") {
  for_each_target([] {
    for (const std::size_t m : {1, 2, 7, 33, 1001}) {
      const Doubles storage = make_random_integers<double>(m + 1, m);
      const Values near = Values(storage).subspan(1);
      const double expected =
          std::pow(plain::summarize({near.data(), m, 1}, 0).deviation, 2);
      Doubles far(near.begin(), near.end());
      for (double& value : far) {
        value += 1e12;
      }
      for (const auto& variant : variants::variance_variants) {
        CAPTURE(variant.name, m);
        CHECK(std::abs(variant.variance(near) - expected) <=
              1e-12 * expected);
        const bool is_accurate =
            std::abs(variant.variance(far) - expected) <= 1e-9 * expected;
        CHECK(is_accurate ==
              (m == 1 ||
               variant.variance != variants::compute_variance_one_pass));
      }
    }
  });
}
