#include "tests/tools/fit/table/support.hpp"

TEST_CASE("a bad cell is refused by line and column") {
  const std::pair<const char*, const char*> files[] = {
      {"x,y\n1,2\n12o0,3\n4,5\n", "line 3, column \"x\": \"12o0\" is not a"},
      {"x,y\nabc,2\n1,3\n4,5\n", "line 2, column \"x\": \"abc\" is not a"},
      {"abc,2\n1,3\n4,5\n", "line 1, column 1: \"abc\" is not a number"},
      {"x\ty\n1\tabout 2\n3\t4\n5\t6\n", "line 2, column \"y\": \"about 2\""},
      {"x,y\n\nabc,NA\n\n1,3\n\n4,5\n", "line 3, column \"x\": \"abc\""},
      {"x,y\n-,1\n-,2\n-,3\n4,4\n5,5\n", "line 2, column \"x\": \"-\""},
      {"x,y\n1,2\n3,-inf\n",
       "line 3, column \"y\": \"-inf\" is not a finite"},
      {"x;y\n1,5;1\n2.5;2\n3,5;3\n", "line 3, column \"x\": \"2.5\""},
      {"x,y\n$1,1\n€2,2\n$3,3\n", "line 3, column \"x\": \"€2\""},
      {"x,y\n0.5,1\n50%,2\n0.1,3\n", "line 3, column \"x\": \"50%\""},
      {"x,y\n2 lb,1\n1 kg,2\n3 kg,3\n4 kg,5\n", "line 2, column \"x\""}};
  for (const auto& [text, message] : files) {
    INFO(text);
    CHECK_THAT(get_error_message(text), ContainsSubstring(message));
  }
}

TEST_CASE("a badly shaped file is refused by line") {
  const std::pair<std::string, const char*> files[] = {
      {"x,y\n1,2\n3\n4,5\n", "line 3: the row has 1 cell,"},
      {"x,y,z\n1,2\n3,4,5\n6,7,8\n", "line 2: the row has 2 cells"},
      {"1,2\n3,4,5\n6,7,8\n", "line 1: the row has 2 cells"},
      {"x,y\n1,2\n3,4,5\n6,7\n", "line 3: the row has 3 cells"},
      {"x,y\n1,566,283,300\n3,122,533,400\n", "line 2: the row has 4"},
      {"n,y\nAnn,1,500\nBob,2,600\n", "line 2: the row has 3"},
      {"n,y\na,1\n\"b,2\nc,3\n", "line 3, column 1: a quotation mark"},
      {"n,y\na,1\n\"b,2\n\"c\",3\n", "line 3, column 1: a quotation mark"},
      {"n,y\na,1\n\"b\" c,2\n\"d\",3\n", "line 3, column 1: text follows"},
      {"x,y\nm,kg\n1,2\n3,4\n", "lines 1 and 2 could each"},
      {"", "is empty"},
      {"\uFEFF\n \n", "is empty"},
      {std::string("x\0,\0y\0", 6), "line 1: a zero byte"},
      {"x,y\n1,2\nsee below\n3,4\n", "line 3: the row has 1 cell"},
      {"x,n,y\n1,\"big,2\n3,a,4\n5,15\",6\n", "closes on line 4"},
      {"x,y,n\n1,2,\"big\n5,6,15\"\n7,8,a\n", "closes on line 3"},
      {"PK\x03\x04rest", "workbook"},
      {"\xD0\xCF\x11\xE0rest", "workbook"}};
  for (const auto& [text, message] : files) {
    INFO(message);
    CHECK_THAT(get_error_message(text), ContainsSubstring(message));
  }
}

TEST_CASE("no escape sequence gets into a message") {
  CHECK_THAT(get_error_message("\x1B[2Jx,y\n1,2\n\x1B[31m\u009B,3\n4,5\n"),
             ContainsSubstring("is not a number") &&
                 !ContainsSubstring("\x1B") && !ContainsSubstring("\u009B"));
}

TEST_CASE("a long file keeps its order, and its errors keep their lines") {
  std::string text = "a,b\n";
  Numbers counted;
  for (int k = 0; k < 300'000; ++k) {
    text += std::to_string(k / 200) + "," + std::to_string(k) + "\n";
    counted.push_back(k);
  }
  CHECK((get_numbers(read_sheet(text), 1) == counted));
  CHECK_THAT(get_error_message(text + "1,2,3\n"),
             ContainsSubstring("line 300002"));
  CHECK_THROWS_WITH(read_sheet(text, {}, {{.categories = true}}),
                    ContainsSubstring("line 200002"));
}

TEST_CASE("input past a limit is refused") {
  CHECK_THAT(get_error_message(std::string(max_row_bytes + 1, '1')),
             ContainsSubstring("longer than the limit"));
  CHECK_THROWS_AS(check_file_size("t.csv", max_file_bytes + 1), InputError);

  std::string widest = "5";
  for (std::size_t j = 1; j < max_columns; ++j) {
    widest += ",5";
  }
  CHECK(read_sheet(widest).columns.size() == max_columns);
  CHECK_THAT(get_error_message(widest + ",5"),
             ContainsSubstring("10,000 columns"));

  std::string labels = "c,y\n";
  for (std::size_t k = 0; k < max_categories; ++k) {
    labels += std::to_string(k) + ",1\n";
  }
  CHECK(read_sheet(labels, {}, {{.categories = true}}).rows() ==
        max_categories);
  CHECK_THROWS_WITH(
      read_sheet(labels + "more,1\n", {}, {{.categories = true}}),
      ContainsSubstring("1,000 different values"));
}
