#include "variants/gradient.hpp"

#include <stdexcept>

#include "tests/kernels/support.hpp"

TEST_CASE("every gradient variant agrees with the loops at any shape") {
  const auto fast_variants =
      std::span(variants::gradient_variants).subspan(1);
  for_each_target([&] {
    for (const std::size_t m : {1, 2, 3, 4, 7, 8, 9, 17, 35, 67}) {
      for (const std::size_t n : {1, 2, 3, 4, 5, 7, 8, 9, 16, 37, 1001}) {
        const Problem p(m, n, m + n, (m + n) % 8);
        const Gradient expected = plain::gradient(p.x, p.y, p.initial);
        const double tolerance = 1e-14 * static_cast<double>(n);
        for (const auto& variant : fast_variants) {
          CAPTURE(variant.name, m, n);
          const Gradient g = variant.gradient(p.x, p.y, p.initial);
          REQUIRE(get_max_difference(g.dw, expected.dw) <= tolerance);
          REQUIRE(std::abs(g.db - expected.db) <= tolerance);
          REQUIRE(std::abs(g.cost - expected.cost) <=
                  tolerance * (1 + expected.cost));
        }
      }
    }
  });
}

TEST_CASE("the gradient variants reject mismatched shapes") {
  const Model too_short{.w = {1, 2, 3}}, fitting{.w = {1, 2, 3, 4}};
  for (const auto& variant :
       std::span(variants::gradient_variants).subspan(1)) {
    CAPTURE(variant.name);
    CHECK_THROWS_AS(variant.gradient(lab_x, lab_y, too_short),
                    std::invalid_argument);
    CHECK_THROWS_AS(variant.gradient(lab_x, Values(lab_y).first(2), fitting),
                    std::invalid_argument);
  }
}
