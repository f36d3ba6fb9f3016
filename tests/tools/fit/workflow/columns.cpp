#include "tools/fit/workflow/columns.hpp"

#include <numeric>
#include <random>

#include "tests/support/catch.hpp"

TEST_CASE("any choice of columns, narrower or wider, keeps every value") {
  std::mt19937 random(15);
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t rows = 1 + random() % 50, cols = 1 + random() % 9;
    lanefit::table::Sheet sheet{.numbers = {rows, cols}};
    std::iota(sheet.numbers.values().begin(), sheet.numbers.values().end(),
              0);
    const lanefit::Matrix before = sheet.numbers;
    for (std::size_t j = 0; j < cols; ++j)
      sheet.columns.push_back({.index = j});
    std::vector<std::size_t> chosen(1 + random() % 12);
    for (std::size_t& j : chosen)
      j = random() % cols;

    const std::size_t extracted_index = random() % cols;
    const auto extracted =
        lanefit::workflow::keep_columns(sheet, chosen, extracted_index);
    REQUIRE(sheet.numbers.cols() == chosen.size());
    std::size_t wrong = 0;
    for (std::size_t k = 0; k < chosen.size(); ++k) {
      const auto values = sheet.values(sheet.columns[chosen[k]]);
      for (std::size_t i = 0; i < rows; ++i) {
        wrong += sheet.numbers(i, k) != before(i, chosen[k]);
        wrong += extracted.at(i) != before(i, extracted_index);
        wrong += values[i] != before(i, chosen[k]);
      }
    }
    CHECK(wrong == 0);
  }
}
