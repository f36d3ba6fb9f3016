#include "kit/page/excerpts.hpp"

#include "tests/support/catch.hpp"

using lanefit::kit::page::find_listing;

TEST_CASE("an excerpt is the code that ran, without inner markers") {
  // [outer]
  int total = 0;
  for (const int term : {1, 2}) {
    // [inner]
    total += term;  // "quoted"; \ [kept] ${kept}
    // [/inner]
  }
  // [/outer]
  CHECK(total == 3);

  const std::string inner =
      R"(total += term;  // "quoted"; \ [kept] ${kept})";
  CHECK(find_listing("inner").lines == std::vector{inner});
  CHECK(find_listing("outer").lines ==
        std::vector<std::string>{"int total = 0;",
                                 "for (const int term : {1, 2}) {",
                                 "  " + inner, "}"});
  CHECK(find_listing("outer").file == "tests/kit/page/excerpts_test.cpp");
}

TEST_CASE("the kernels' regions are found, and unknown ones are errors") {
  CHECK(find_listing("dot-loop").file == "kernels/plain/vectors.cpp");
  CHECK_THROWS_WITH(find_listing("nowhere"), ContainsSubstring("[nowhere]"));
}
