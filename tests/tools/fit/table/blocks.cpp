// A file is read in blocks, on several threads. None of that may show.
#include <fmt/format.h>

#include "tests/tools/fit/table/support.hpp"

namespace {

// `header`, then row(k) for k from 0 up. Row k is on line k + 2.
template <typename Row>
std::string make_table(const char* header, int rows, Row row) {
  std::string text = fmt::format("{}\n", header);
  for (int k = 0; k < rows; ++k)
    text += row(k) + '\n';
  return text;
}

const ReadOptions read_configurations[] = {
    {},
    {.threads = 1, .block_bytes = 2000},
    {.threads = 2, .block_bytes = 50},
    {.threads = 5, .block_bytes = 700}};

}  // namespace

TEST_CASE("neither blocks nor threads change a sheet or its line numbers") {
  std::string text = "Title\r\nx,note,kind,y\r\n";
  for (int k = 0; k < 60; ++k) {
    const char* note = k % 7 == 3   ? "\"one\r\n\"\"two\"\"\r\n\""
                       : k % 5 == 0 ? "12\" pipe"
                                    : "";
    text += fmt::format("\"{},{}\",{},{},{}\r\n", k + 1, k == 50 ? 5 : 125,
                        note, k % 4, k % 9 == 0 ? ".." : "7");
  }
  const std::vector<Expectation> kinds{{}, {}, {.categories = true}};
  const Sheet whole = read_sheet(text + "A note\r\n", {}, kinds);
  REQUIRE(whole.rows() == 60);
  CHECK(whole.lines.back() == 78);
  CHECK(get_numbers(whole, 0).front() == 1.125);
  for (std::size_t bytes = 1; bytes < 200; bytes += 7) {
    const ReadOptions options{.threads = 1 + bytes % 3, .block_bytes = bytes};
    const Sheet sheet = read_sheet(text + "A note\r\n", options, kinds);
    CHECK(sheet.lines == whole.lines);
    CHECK(sheet.warnings == whole.warnings);
    CHECK(get_numbers(sheet, 0) == get_numbers(whole, 0));
    CHECK(get_numbers(sheet, 2) == get_numbers(whole, 2));
    CHECK(count_missing(sheet, 3) == 7);
    CHECK_THROWS_WITH(read_sheet(text + "short\r\n1,,2,3\r\n", options),
                      ContainsSubstring("line 81:"));
  }
}

TEST_CASE("columns of text take no memory") {
  const Sheet sheet =
      read_sheet(make_table("name,x,street,y", 500, [](int k) {
        return fmt::format("n{0},{0},{1},{2}", k, k == 400 ? "7" : "high",
                           k % 7);
      }));
  CHECK(sheet.numbers.cols() == 2);
  CHECK(get_numbers(sheet, 1)[499] == 499);
  CHECK(get_numbers(sheet, 3)[499] == 2);
}

TEST_CASE("many words above its numbers are still a column's error") {
  const std::string text = make_table("x,y", 3000, [](int k) {
    return fmt::format("{},{}", k < 500 ? "tbd" : std::to_string(k), k % 7);
  });
  for (ReadOptions options : read_configurations) {
    options.header_line = 1;
    const Column x = read_sheet(text, options).columns[0];
    CHECK(x.kind == Column::Kind::numbers);
    CHECK_THAT(x.error, ContainsSubstring("line 2, column \"x\": \"tbd\""));
    CHECK(get_numbers(read_sheet(text, options, {{.missing = {"tbd"}}}), 0)
              .back() == 2999);
  }
}

TEST_CASE("many notes below its numbers do not cost a column its values") {
  const std::string text = make_table("x,y", 200, [](int k) {
    return k < 3 ? fmt::format("{},{}", k, 5 - k) : fmt::format("note{},", k);
  });
  for (const ReadOptions& options : read_configurations)
    CHECK(get_numbers(read_sheet(text, options), 0) == Numbers{0, 1, 2});
}

TEST_CASE("a late cell counts, however plain the column was till then") {
  const auto make_table_with_late_cell = [](const char* usual,
                                            const char* late) {
    return make_table("x;y", 3000, [&](int k) {
      return fmt::format("{};{}", k == 2900 ? late : usual, k % 7);
    });
  };
  for (const ReadOptions& options : read_configurations) {
    const auto read_first_column = [&](const char* usual, const char* late) {
      return read_sheet(make_table_with_late_cell(usual, late), options)
          .columns[0];
    };
    CHECK_THAT(read_first_column("1.5", "2,5").error,
               ContainsSubstring("line 2902,"));
    CHECK_THAT(read_first_column("1.5", "2 kg").error,
               ContainsSubstring("line 2902,"));
    CHECK_THAT(read_first_column("12", "1.234").error,
               ContainsSubstring("ambiguous"));
    CHECK(read_first_column("1.5", "2").complete);
    CHECK_FALSE(read_first_column("1.5", "").complete);
    CHECK(get_numbers(
              read_sheet(make_table_with_late_cell("1.234", "2,5"), options),
              0)[0] == 1234);
    CHECK(get_numbers(
              read_sheet(make_table_with_late_cell("1.234", "2.5"), options),
              0)[0] == 1.234);
  }
}

TEST_CASE("an unlabelled total is found from the values as finally read") {
  // Until 2,5 proves the comma, 1.001 passes for a little over one.
  const std::string text = make_table("x;y", 31, [](int k) -> std::string {
    if (k == 30) return "29.408,5;465";
    return k == 29 ? "2,5;30" : fmt::format("1.{:03};{}", k, k + 1);
  });
  for (const ReadOptions& options : read_configurations)
    CHECK(read_sheet(text, options).rows() == 30);
}

TEST_CASE("of several errors, the first in the file is the one reported") {
  const std::string text = make_table("x,y", 4000, [](int k) {
    return k >= 3000 && k % 10 == 0 ? "1,2,3"
                                    : fmt::format("{},{}", k, k % 7);
  });
  for (ReadOptions options : read_configurations) {
    CHECK_THROWS_WITH(read_sheet(text, options),
                      ContainsSubstring("line 3002:"));
    // This one is found by the thread that reads the last block.
    options.skip = {{3002, 4001}, {9000, 9000}};
    CHECK_THROWS_WITH(read_sheet(text, options),
                      ContainsSubstring("has only 4,001"));
  }
}

TEST_CASE("a short row is no note if numbers follow, even in a later block") {
  const std::string text = "c,y\na,2\nb,3\nshort\n4.5,word\n";
  for (std::size_t bytes = 1; bytes <= text.size(); ++bytes) {
    CHECK_THROWS_WITH(read_sheet(text, {.threads = 2, .block_bytes = bytes},
                                 {{.categories = true}}),
                      ContainsSubstring("line 4:"));
  }
}
