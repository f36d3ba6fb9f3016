#include <fmt/format.h>

#include <random>

#include "tests/tools/fit/table/support.hpp"

TEST_CASE("a number is read however it is formatted") {
  const std::pair<const char*, double> spellings[] = {{"12", 12},
                                                      {"+12", 12},
                                                      {"-.5", -0.5},
                                                      {"17e-15", 17e-15},
                                                      {"1,5E+03", 1500},
                                                      {"\u22123", -3},
                                                      {"(12.5)", -12.5},
                                                      {"12-", -12},
                                                      {"1,234.5", 1234.5},
                                                      {"1.234,5", 1234.5},
                                                      {"1 234,5", 1234.5},
                                                      {"1\u202F234", 1234},
                                                      {"1'234.5", 1234.5},
                                                      {"1,234,567", 1234567},
                                                      {"12,34,567", 1234567},
                                                      {"0,123", 0.123},
                                                      {"1234,567", 1234.567},
                                                      {"$1,234", 1234},
                                                      {"-$5", -5},
                                                      {"$-5", -5},
                                                      {"($5.00)", -5},
                                                      {"12,5\u00A0€", 12.5},
                                                      {"7.5%", 7.5},
                                                      {"12 kg", 12}};
  for (const auto& [text, value] : spellings) {
    const Cell cell = read_cell(text);
    INFO(text);
    CHECK(cell.kind == Cell::Kind::number);
    CHECK(cell.value == value);
    CHECK_FALSE(cell.ambiguous);
  }
}

TEST_CASE("what only resembles a number is a word") {
  for (const char* text :
       {"12o0",       "1,2,3",   "1.2.3",     "1,23.4", "12 34", "--5",
        "(-5)",       "-",       "$",         "1e",     "0x1F",  "2020-01-02",
        "01.02.2020", "1/2",     "12:30",     "10-20",  "1Fam",  "1.5M",
        "<5",         "#DIV/0!", "1,234 567", "e5",     "1. Low"}) {
    INFO(text);
    CHECK(read_cell(text).kind == Cell::Kind::word);
  }
}

TEST_CASE("missing values and infinities are told apart") {
  for (const char* text :
       {"", "NA", "n/a", "NaN", "nan", "?", "#N/A", ".", "..", ":", "***"}) {
    INFO(text);
    CHECK(read_cell(text).kind == Cell::Kind::missing);
  }
  for (const char* text : {"inf", "-Infinity", "1e999", "$1e999"}) {
    INFO(text);
    CHECK(read_cell(text).kind == Cell::Kind::infinity);
  }
}

TEST_CASE("both readings of an ambiguous cell are correctly rounded") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const auto whole = static_cast<int>(1 + random() % 999);
    const auto rest = static_cast<int>(random() % 1000);
    const Cell point = read_cell(fmt::format("-{}.{:03}", whole, rest));
    const Cell comma = read_cell(fmt::format("-{},{:03}", whole, rest));
    REQUIRE((point.ambiguous && comma.ambiguous));
    REQUIRE(comma.value == -(whole * 1000 + rest));
    REQUIRE(reinterpret_with_comma(point.value) == comma.value);
    REQUIRE(reinterpret_with_comma(comma.value) == point.value);
  }
}

TEST_CASE("a date with the year first counts days") {
  CHECK(read_date("1970-01-02").value == 1);
  CHECK(read_date("2024-03-01").value - read_date("2024-02").value == 29);
  CHECK(read_date("1969-12-31 18:00").value == -0.25);
  CHECK(read_date("1970-01-01T12:00:00Z").value == 0.5);
  CHECK(read_date("1970/1/3 6:00 PM").value == 2.75);
  CHECK(read_date("1970/1/3 12:00:00 AM").value == 2);
  CHECK(read_date("2024.01").unit.empty());
  for (const char* text :
       {"2023-02-29", "2024-13-01", "2024-01-257", "1/2/24", "13/13/2024",
        "2/30/2024", "2024-01-31 25:00"}) {
    INFO(text);
    CHECK(read_date(text).kind == Cell::Kind::word);
  }
}

TEST_CASE("only a plain number may be longer than 100 bytes") {
  const std::string zeros(96, '0');
  CHECK(read_cell("$1.5" + zeros).value == 1.5);
  CHECK(is_word("$1.50" + zeros));
  CHECK(read_cell("1.5000" + zeros).value == 1.5);
  CHECK(read_cell("1,5000" + zeros).value == 1.5);
}
