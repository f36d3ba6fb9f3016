#include "variants/gram.hpp"

#include <stdexcept>

#include "tests/kernels/support.hpp"

namespace {

void check_gram(const variants::GramVariant& variant, MatrixView x,
                const Matrix& expected) {
  CAPTURE(variant.name, x.rows, x.cols);
  const Matrix g = variant.gram(x);
  REQUIRE(g.rows() == x.cols);
  REQUIRE(g.cols() == x.cols);
  for (std::size_t j = 0; j < x.cols; ++j) {
    const std::size_t count = variant.lower_only ? j + 1 : x.cols;
    REQUIRE(get_max_difference(g.row(j).first(count),
                               expected.row(j).first(count)) <=
            1e-13 * static_cast<double>(x.rows));
  }
}

}  // namespace

TEST_CASE("every Gram variant gives a product worked by hand") {
  const Matrix x{{1, 2}, {3, 4}, {5, 6}};
  for (const auto& variant : variants::gram_variants) {
    check_gram(variant, x, {{35, 44}, {44, 56}});
  }
}

TEST_CASE("every Gram variant agrees with the three loops at any shape") {
  for_each_target([] {
    for (const std::size_t m : {1, 3, 64, 65, 150}) {
      for (const std::size_t n : {1, 3, 4, 5, 8, 15, 16, 18, 37, 67}) {
        const Problem p(m, n, m + n, (m + n) % 8);
        const Matrix expected = variants::compute_gram_three_loops(p.x);
        for (const auto& variant :
             std::span(variants::gram_variants).subspan(1)) {
          if (m > n || variant.gram != variants::compute_gram_library)
            check_gram(variant, p.x, expected);
        }
      }
    }
  });
}

TEST_CASE("the threaded Gram variants add up all of their partitions") {
  const Problem p(9001, 17, 1, 0);
  const Matrix expected = variants::compute_gram_three_loops(p.x);
  for (const auto& variant : std::span(variants::gram_variants).last(2)) {
    check_gram(variant, p.x, expected);
  }
}

TEST_CASE("the library's Gram variant rejects data that is not tall") {
  CHECK_THROWS_AS(variants::compute_gram_library(lab_x),
                  std::invalid_argument);
}
