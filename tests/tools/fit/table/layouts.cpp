#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/tools/fit/table/support.hpp"

TEST_CASE("every way of saving a table gives the same table") {
  for (const char* text : {
           "size,price\n1500,2.5\n900,4\n",
           "size,price\r\n1500,2.5\r\n900,4",
           "size,price\r1500,2.5\r900,4\r",
           "size,price\r\r\n1500,2.5\n900,4\r\n",
           "\uFEFF\"size\",\"price\"\n\"1500\",\"2.5\"\n\" 900 \",\"4\"\n",
           " size , price \n 1500 , 2.5\n\u00A0900, 4 \n",
           "size;price\n1500;2,5\n900;4\n",
           "sep=;\nsize;price\n1.500;2,5\n900;4\n",
           "size\tprice\n1500\t2,5\n900\t4\n",
           "  size  price\n  1500    2.5\n   900      4\n",
           "size price\n---- -----\n1500 2.5\n900 4\n",
           "# size price\n1500 2.5\n900 4\n",
           "size|price\n1500|2.5\n900|4\n",
           "Houses sold\n\nsize,price\n1500,2.5\n900,4\n",
           "2020 sales,\nsize,price\n1500,2.5\n900,4\n",
           "```csv\nsize,price\n1500,2.5\n900,4\n```\n",
           "Houses sold,\n,\nsize,price\n1500,2.5\n900,4\n",
           "Houses, Ames, 2020\nsize,price\n1500,2.5\n900,4\n",
           "Source,Assessor\nRows,2\n\nsize,price\n1500,2.5\n900,4\n",
           "House,House\nsize,price\n1500,2.5\n900,4\n",
           "\n\nsize,price\n\n1500,2.5\n,\n  \n900,4\n,\n\n",
           "size,price,\n1500,2.5\n900,4\n",
           "size,price\n1500,2.5,\n900,4,\n",
           "size,price\n\"1,500\",$2.50\n900,$4.00\n",
           "size,price\n1500,2.5\n900,4\nTotal,6.5\n",
       }) {
    INFO(text);
    const Sheet sheet = read_sheet(text);
    CHECK(sheet.columns.at(0).name == "size");
    CHECK(sheet.columns.at(1).name == "price");
    CHECK(get_numbers(sheet, 0) == Numbers{1500, 900});
    CHECK(get_numbers(sheet, 1) == Numbers{2.5, 4});
  }
}

TEST_CASE("a file with no header keeps its first row") {
  for (const char* text : {"1,2.5\n3,4.5\n", "1;2,5\n3;4,5\n",
                           "1 2,5\n3 4,5\n", "Sales\n1\t2.5\n3\t4.5\n"}) {
    INFO(text);
    const Sheet sheet = read_sheet(text);
    CHECK_FALSE(sheet.has_header);
    CHECK(sheet.columns.at(1).name == "column 2");
    CHECK(get_numbers(sheet, 1) == Numbers{2.5, 4.5});
  }
  CHECK(read_sheet("Ann,1,2\nBob,3,4\n").rows() == 2);
  CHECK(read_sheet("NA,1\n3,4\n5,6\n").rows() == 3);
}

TEST_CASE("aligned names may hold single spaces, or skip the row labels") {
  CHECK(read_sheet("living area   sale price\n1500   2\n900    4\n")
            .columns.at(1)
            .name == "sale price");
  const Sheet r =
      read_sheet("\"x\" \"y\"\n\"Fiat 128\" 1 2\n\"Valiant\" 3 4\n");
  CHECK(r.columns.at(2).name == "y");
  CHECK(get_numbers(r, 2) == Numbers{2, 4});
}

TEST_CASE("spaces inside cells do not become separators") {
  CHECK(read_sheet("unit name\ty\nFlat 12\t1\nFlat 14\t2\n").columns.size() ==
        2);
  CHECK(read_sheet("Flat 12\t1\nFlat 14\t2\n").columns.size() == 2);
}

TEST_CASE("a figure above the header is part of the title") {
  CHECK(read_sheet("Rows:,2,\nn,x,y\na,1,2\nb,3,4\n").lines.at(0) == 3);
}

TEST_CASE("names that are numbers are settled or asked about") {
  CHECK(read_sheet("2019,2020,y\n1,5,3\n4,2,6\n").has_header);
  const std::string years = "town,2019,2020\nA,1,5\nB,4,2\n";
  CHECK_THAT(get_error_message(years), ContainsSubstring("--header 1"));
  CHECK_THAT(get_error_message("0,1,2\n5,3,9\n4,8,1\n"),
             ContainsSubstring("--header 1"));
  CHECK(read_sheet(years, {.header_line = 1}).rows() == 2);
  CHECK(read_sheet(years, {.header_line = 0}).rows() == 3);
}

TEST_CASE("a series of numbers unlike the rows below may be names") {
  const std::string rows = "31,45,38\n33,41,39\n36,47,32\n32,44,35\n";
  for (const char* first : {"2010,2015,2020\n", "2020,2019,2018\n",
                            "400,450,500\n", "1,2,3\n", ",0,1\n"}) {
    INFO(first);
    CHECK_THAT(get_error_message(first + rows),
               ContainsSubstring("--header 1"));
  }
  CHECK(read_sheet("1,2,3\n2,1,3\n3,5,8\n4,2,6\n").rows() == 4);
  CHECK(read_sheet("10 mg,20 mg,50 mg\n" + rows).columns.at(2).name ==
        "50 mg");
}

TEST_CASE("a row of words does not displace a header with an empty corner") {
  CHECK_THAT(get_error_message(",x,y\nAl,tbd,unknown\nBo,1,2\nCy,3,5\n"),
             ContainsSubstring("lines 1 and 2"));
}

TEST_CASE("a row of empty cells is kept when every row counts") {
  const ReadOptions prediction_options{.is_prediction_input = true};
  CHECK(read_sheet("x,z\n1,2\n,\n\n3,4\n,\n", prediction_options).lines ==
        std::vector<std::uint32_t>{2, 3, 5});
  CHECK(read_sheet("x\n1\n\"\"\n", prediction_options).rows() == 2);
}

TEST_CASE("each column gets a name of its own") {
  const Sheet sheet = read_sheet("a,a,,column 3\n1,2,3,4\n");
  CHECK(sheet.columns.at(0).name == "a (column 1)");
  CHECK(sheet.columns.at(1).name == "a (column 2)");
  CHECK(sheet.columns.at(2).name == "column 3'");
  CHECK(sheet.columns.at(3).name == "column 3");
}

TEST_CASE("quoted cells may hold anything, and lines are still counted") {
  const Sheet sheet =
      read_sheet("n,x\n\"a,\r\n\"\"b\"\"\",1\n12\" pipe,2\n\nc,3\n");
  CHECK(get_numbers(sheet, 1) == Numbers{1, 2, 3});
  CHECK(sheet.lines == std::vector<std::uint32_t>{2, 4, 6});
}

TEST_CASE("a gap in a single column is a row when every row counts") {
  const Sheet sheet =
      read_sheet("x\n1\n\n3\n\n", {.is_prediction_input = true});
  REQUIRE(sheet.rows() == 3);
  CHECK(std::isnan(get_numbers(sheet, 0)[1]));
}

TEST_CASE("random tables come back exactly, across the reader's blocks") {
  std::mt19937 random(2);
  std::normal_distribution<double> normal;
  for (const char* separator : {",", ";", "\t", "   "}) {
    for (const char* line_end : {"\n", "\r\n", "\r"}) {
      std::string text = fmt::format("a{}b{}", separator, line_end);
      Numbers a(5000);
      Numbers b(a.size());
      for (std::size_t i = 0; i < a.size(); ++i) {
        a[i] = normal(random);
        b[i] = std::ldexp(normal(random), static_cast<int>(i % 600) - 300);
        text += fmt::format("{}{}{}{}", a[i], separator, b[i], line_end);
      }
      const Sheet sheet = read_sheet(text);
      CHECK((get_numbers(sheet, 0) == a && get_numbers(sheet, 1) == b));
      CHECK(sheet.lines.back() == a.size() + 1);
    }
  }
}

TEST_CASE("notes below the table are left out, and named") {
  for (const char* notes :
       {"Source: us\n", "\n,\nSource,\nMarch,\nA,\nB,\n",
        "Source: UN, Geneva, 2020\n", "Source,our survey\n"}) {
    INFO(notes);
    const Sheet sheet = read_sheet(std::string("x,y\n1,2\n3,5\n") + notes);
    CHECK(get_numbers(sheet, 0) == Numbers{1, 3});
    CHECK_THAT(sheet.warnings.at(0), ContainsSubstring("\"Source"));
  }
}

TEST_CASE("a long preamble does not hide the table") {
  for (const char* line :
       {"\"Note, with commas; 12 of them\"\n", "\"Series\",\"a word\"\n",
        "\"A\" is a flag\n", "# a remark\n"}) {
    INFO(line);
    std::string text;
    for (int k = 0; k < 500; ++k)
      text += line;
    const Sheet sheet = read_sheet(text + "n,x,y\na,1,2\nb,3,5\nc,4,4\n");
    CHECK(sheet.columns.at(1).name == "x");
    CHECK(get_numbers(sheet, 2) == Numbers{2, 5, 4});
  }
}

TEST_CASE("uneven numbers may be names too, but a first row of data is not") {
  const std::string rows = "A1,8,2,39\nA2,3,26,45\nA3,6,20,89\nA4,9,8,53\n";
  for (const char* first : {"subject,5,10,50\n", "well,5,10,50\n",
                            ",5,10,50\n", "A0,100,200,500\n"}) {
    INFO(first);
    CHECK_THAT(get_error_message(first + rows),
               ContainsSubstring("--header 1"));
    CHECK(read_sheet(first + rows, {.as_is = true}).rows() == 5);
  }
  CHECK(read_sheet("A0,5,10,50\n" + rows).rows() == 5);
}

TEST_CASE("bytes that are not UTF-8 stop nothing") {
  const Sheet sheet = read_sheet(
      "\xB0"
      "C,\xB1"
      "C,y\n1,2,3\n");
  CHECK(sheet.columns.at(1).name ==
        "\uFFFD"
        "C (column 2)");
}
