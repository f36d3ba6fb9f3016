#include <lanefit/bandwidth.hpp>
#include <lanefit/first_kernel.hpp>
#include <numeric>

#include "support.hpp"

TEST_CASE("vector kernels match their loops at every length and offset") {
  for_each_target([] {
    for (std::size_t n = 0; n <= 130; ++n) {
      for (const std::size_t offset : {0, 1, 3}) {
        CAPTURE(n, offset);
        Doubles first = make_random_values(n + offset, n);
        const Doubles second = make_random_values(n + 1, n + 500);
        const auto a = std::span(first).last(n);
        const auto b = Values(second).last(n);
        CHECK_THAT(dot(a, b), WithinAbs(plain::dot(a, b), 1e-13));
        CHECK_THAT(simple_simd_dot(a, b), WithinAbs(plain::dot(a, b), 1e-13));

        const std::vector<float> floats(first.begin(), first.end());
        const std::vector<float> others(b.begin(), b.end());
        const auto f = std::span(floats).last(n);
        CHECK_THAT(dot_f32(f, others),
                   WithinAbs(plain::dot_f32(f, others), 1e-13));

        Doubles expected = first;
        plain::update(std::span(expected).last(n), 0.3, b);
        update(a, 0.3, b);
        CHECK(get_max_difference(first, expected) < 1e-15);
      }
    }
  });
}

TEST_CASE("long vectors are covered once by their blocks") {
  for_each_target([] {
    // Small integers sum exactly in any order.
    Doubles a(300'007), b(a.size());
    for (std::size_t i = 0; i < a.size(); ++i) {
      a[i] = static_cast<double>(i % 13);
      b[i] = static_cast<double>(i % 7);
    }
    const std::vector<float> fa(a.begin(), a.end()), fb(b.begin(), b.end());
    CHECK(dot(a, b) == plain::dot(a, b));
    CHECK(dot_f32(fa, fb) == plain::dot(a, b));

    const double sum_a = std::accumulate(a.begin(), a.end(), 0.0);
    CHECK(read_once(a, b) == std::accumulate(b.begin(), b.end(), sum_a));
    Doubles out(70'001), expected = a;
    CHECK(read_and_write(a, out) == sum_a);
    CHECK(get_max_difference(out, Doubles(out.size(), 1.0)) == 0);

    plain::update(expected, 2, b);
    update(a, 2, b);
    CHECK(get_max_difference(a, expected) == 0);
  });
}

TEST_CASE("the hardcoded dot product is the loop at four elements") {
  CHECK(plain::dot_hardcoded(Doubles{1, 2, 3, 4}, Doubles{-1, 4, 3, 2}) ==
        24);
}

TEST_CASE("unequal lengths are rejected with both named") {
  Doubles four(4), two(2);
  CHECK_THROWS_AS(dot(four, two), std::invalid_argument);
  CHECK_THROWS_WITH(dot(four, two), ContainsSubstring("(4,) and (2,)"));
  CHECK_THROWS_WITH(update(two, 1, four), ContainsSubstring("(2,) and (4,)"));
}

TEST_CASE("the machine's settings are checked") {
  CHECK_THROWS_WITH(set_simd_target("abacus"),
                    ContainsSubstring(simd_targets().front()));
  CHECK_THROWS_AS(set_threads(-1), std::invalid_argument);
  for_each_target([] {
    // Two lanes or more add the ones to each other before 2⁵³ absorbs them.
    const Doubles values_with_outlier = [] {
      Doubles values(64, 1.0);
      values[0] = 0x1p53;
      return values;
    }();
    const auto lanes = static_cast<double>(simd_lanes());
    CHECK(simple_simd_dot(values_with_outlier, Doubles(64, 1.0)) - 0x1p53 ==
          64 - 64 / lanes);
  });
}

TEST_CASE("a matrix owns, copies and moves its values") {
  Matrix a{{1, 2}, {3, 4}};
  const Matrix copy = a;
  a(1, 0) = 9;
  const Matrix moved = std::move(a);
  CHECK(copy(1, 0) == 3);
  CHECK(moved.row(1)[0] == 9);
  CHECK_THROWS_AS((Matrix{{1, 2}, {3}}), std::invalid_argument);
  CHECK_THROWS_AS(Matrix(SIZE_MAX / 2, 4), std::length_error);
}

TEST_CASE("a reshaped matrix keeps its values, and its alignment") {
  std::mt19937 random(7);
  Matrix x{{0, 1, 2}, {3, 4, 5}};
  for (int step = 0; step < 60; ++step) {
    const std::size_t before = x.values().size();
    const std::size_t rows = random() % (step % 10 == 9 ? 100'000 : 50);
    x.reshape(rows, 1 + random() % 9);
    REQUIRE(x.rows() == rows);
    CHECK(reinterpret_cast<std::uintptr_t>(x.data()) % 64 == 0);
    std::size_t wrong = 0;
    for (std::size_t k = 0; k < x.values().size(); ++k) {
      wrong += k < before && x.data()[k] != static_cast<double>(k);
      x.data()[k] = static_cast<double>(k);
    }
    CHECK(wrong == 0);
  }
  const Matrix copy = x;
  CHECK_THROWS_AS(x.reshape(SIZE_MAX / 2, 4), std::length_error);
  CHECK(std::ranges::equal(x.values(), copy.values()));
}
