#include "kit/page/reference.hpp"

#include <cmath>

#include "kit/data/datasets.hpp"
#include "kit/text/numbers.hpp"
#include "tests/support/catch.hpp"

namespace {

bool is_match(const std::vector<double>& values, const char* reference) {
  return lanefit::kit::page::compare_with_reference(values, reference)
      .matches;
}

}  // namespace

TEST_CASE("a reference allows one unit in its last digit") {
  CHECK(is_match({918.139}, "918.13"));
  CHECK_FALSE(is_match({918.141}, "918.13"));
  CHECK(is_match({-2.72629e-3}, "−2.7262e-3"));
  CHECK_FALSE(is_match({-2.72631e-3}, "-2.7262e-3"));
  CHECK(is_match({-0.004}, "0.00"));
  CHECK_FALSE(is_match({std::nan("")}, "0.00"));
}

TEST_CASE("an integer allows a relative 1e-12") {
  CHECK(is_match({7837 * (1 + 5e-13)}, "7,837"));
  CHECK_FALSE(is_match({7837 * (1 + 5e-12)}, "7,837"));
  CHECK_FALSE(is_match({1.1e6}, "1e6"));
  CHECK_FALSE(is_match({1e-9}, "0"));
}

TEST_CASE("a list must match in length and in every element") {
  CHECK(is_match({0.3, 0.54, 2}, "[0.3, 0.54,2]"));
  CHECK_FALSE(is_match({0.3, 0.56}, "[0.3, 0.54]"));
  CHECK_FALSE(is_match({0.3}, "[0.3, 0.54]"));
  CHECK_THROWS_AS(is_match({1}, "one"), std::logic_error);
}

TEST_CASE("only a value that matches is formatted like its reference") {
  const auto format_values = [](const std::vector<double>& values,
                                const char* text) {
    return lanefit::kit::page::compare_with_reference(values, text).formatted;
  };
  CHECK(format_values({1.23456789e30}, "918.13") == "1.23457e+30");
  CHECK(format_values({0.5, 4e-9}, "[0.50, 0.30]") == "[0.50, 4e-09]");
}

TEST_CASE("thousands are grouped") {
  using lanefit::kit::format_integer;
  CHECK(format_integer(999.6) == "1,000");
  CHECK(format_integer(-123456) == "-123,456");
  CHECK(format_integer(-0.2) == "0");
}

TEST_CASE("all of Ames is compiled in") {
  const auto& [x, y] = lanefit::kit::ames();
  REQUIRE(x.rows() == 2930);
  CHECK(is_match({x(0, 0), x(0, 1), x(0, 2), x(0, 3), y[0]},
                 "[1656, 3, 1, 50, 215]"));
  double total_size = 0;
  for (std::size_t i = 0; i < x.rows(); ++i) {
    total_size += x(i, 0);
  }
  CHECK(is_match({total_size / 2930}, "1499.690"));
}
