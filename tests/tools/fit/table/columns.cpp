#include "tests/tools/fit/table/support.hpp"

TEST_CASE("one cell settles the decimal mark of its whole column") {
  CHECK(get_numbers(read_sheet("x;y\n1,234;1\n2,5;2\n"), 0) ==
        Numbers{1.234, 2.5});
  CHECK(get_numbers(read_sheet("x;y\n1,234;1\n2.5;2\n"), 0) ==
        Numbers{1234, 2.5});
  CHECK(get_numbers(read_sheet("x;y\n1.234;1\n1.000.000;2\n"), 0) ==
        Numbers{1234, 1e6});

  std::string late = "x;y\n";
  for (int i = 0; i < 1000; ++i) {
    late += "1.234;1\n";
  }
  CHECK(get_numbers(read_sheet(late + "0,5;1\n"), 0).front() == 1234);
}

TEST_CASE("thousands that only the rest of the file shows get a remark") {
  for (const char* text :
       {"x;y\n1.234;1,5\n", "x;y\n1,234;1.5\n", "x,y\n\"1,234\",1\n"}) {
    INFO(text);
    const Sheet sheet = read_sheet(text);
    CHECK(get_numbers(sheet, 0) == Numbers{1234});
    CHECK_THAT(sheet.columns[0].remark, ContainsSubstring("--decimal"));
  }
  CHECK(get_numbers(read_sheet("x,y\n1.234,1\n"), 0) == Numbers{1.234});
  CHECK(get_numbers(read_sheet("x,y\n\"1,234\",\"1,5\"\n"), 0) ==
        Numbers{1.234});
}

TEST_CASE("a cell that nothing settles is refused until the user says") {
  for (const char* text :
       {"x;y\n7;1\n1,234;2\n", "x\ty\n7\t1\n1.234\t2\n",
        "x y\n7 1\n1,234 2\n", "x y\n738 1\n1.234 2\n",
        "x,y\n7,\"1,5\"\n1.234,2\n", "x;y;z\n7;1,5;1.5\n1,234;2;3\n"}) {
    INFO(text);
    CHECK_THAT(get_error_message(text),
               ContainsSubstring("line 3, column \"x\"") &&
                   ContainsSubstring("--decimal"));
  }
  const std::string text = "x;y\n1,234;2\n";
  CHECK(get_numbers(read_sheet(text, {.decimal = Decimal::comma}), 0) ==
        Numbers{1.234});
  CHECK(get_numbers(read_sheet(text, {}, {{.decimal = Decimal::point}}), 0) ==
        Numbers{1234});
}

TEST_CASE("three decimals between tabs are decimals, unless like prices") {
  const Sheet sheet = read_sheet("x\ty\n20.010\t1\n20.125\t2\n");
  CHECK(get_numbers(sheet, 0) == Numbers{20.01, 20.125});
  CHECK_THAT(sheet.columns[0].remark, ContainsSubstring("--decimal comma"));
  for (const char* text :
       {"x\ty\n250.000\t1\n189.500\t2\n", "x\ty\n12.990 €\t1\n8.455 €\t2\n",
        "x;y\n20.010;1\n20.125;2\n"}) {
    INFO(text);
    CHECK_THAT(get_error_message(text), ContainsSubstring("ambiguous"));
  }
}

TEST_CASE("prices and measures are read as spreadsheets write them") {
  const auto read_column = [](const std::string& a, const std::string& b) {
    return get_numbers(read_sheet("x;y\n" + a + ";1\n" + b + ";2\n"), 0);
  };
  CHECK(read_column("34,- €", "-5,-- €") == Numbers{34, -5});
  CHECK(read_column("CHF 1'200.–", "CHF 7.50") == Numbers{1200, 7.5});
  CHECK(read_column(" $ (34.00)", " $ -   ") == Numbers{-34, 0});
  CHECK(read_column("A$12", "A$3.5") == Numbers{12, 3.5});
  CHECK(read_column("12kg", "3 kg") == Numbers{12, 3});
}

TEST_CASE("a few different words do not make a column text, but many do") {
  CHECK_THAT(get_error_message(
                 "x,y\n1,1\n2,2\n3,3\n<0.5,4\nn.d.,5\n<0.5,6\nn.d.,7\n"),
             ContainsSubstring("line 5, column \"x\"") &&
                 ContainsSubstring("3 other cells"));
  std::string sorted = "model,y\n";
  for (int i = 0; i < 100; ++i) {
    sorted += "A4,1\n";
  }
  sorted += "Clio,2\nGolf,3\nPolo,4\n308,5\n500,6\n";
  CHECK(read_sheet(sorted).columns[0].kind == Column::Kind::text);
}

TEST_CASE("days and hours are not numbers with a unit") {
  const Sheet sheet =
      read_sheet("d,t,y\n3 Jan,9 AM,1\n4 Jan,10 AM,2\n1 Feb,1 PM,3\n");
  CHECK(sheet.columns[0].kind == Column::Kind::text);
  CHECK(sheet.columns[1].kind == Column::Kind::text);
}

TEST_CASE("text and dates are not numbers") {
  const Sheet sheet = read_sheet(
      "a,b,c,d,y\nx,2020-01-02,1Fam,,1\ny,2020-01-03,1Fam,,2\n7,,2Fam,,3\n");
  for (std::size_t j = 0; j < 3; ++j) {
    CHECK(sheet.columns[j].kind == Column::Kind::text);
    CHECK(!sheet.columns[j].index);
  }
  CHECK(sheet.columns[3].kind == Column::Kind::empty);
}

TEST_CASE("categories are coded by label") {
  const Sheet sheet =
      read_sheet("c,y\nb,1\n2,2\nb,3\n2.0,4\n", {}, {{.categories = true}});
  CHECK(sheet.columns[0].labels == std::vector<std::string>{"b", "2"});
  CHECK(get_numbers(sheet, 0) == Numbers{0, 1, 0, 1});
}

TEST_CASE("totals rows are left out") {
  for (const char* text : {
           "n,x,y\na,1,5\nb,2,3\nc,4,8\nd,9,1\nTOTAL:,16,17\n",
           "n,x,y\na,1,5\nb,2,3\nc,4,8\nd,9,1\n,16,17\n",
           "n,x,y\na,1,5\nb,2,3\nc,4,8\nd,9,1\nSumme,16,17\n",
           "n,x,y\n1,1,5\n2,2,3\n3,4,8\n4,9,1\nSumme,16,17\n",
           "n,x,y\na,1,5\nb,2,3\nc,4,8\nd,9,1\nTotal,16,17\nMean,4,4.25\n",
           "n,x,y\na,1,5\nb,2,3\nc,4,8\nd,9,1\nAverage,4,4.3\n",
           "n,x,y\nTotal,16,17\na,1,5\nb,2,3\nc,4,8\nd,9,1\n",
           "n,x,y\na,1,5\nb,2,3\nN total,3,8\nc,4,8\nd,9,1\nS total,13,9\n",
       }) {
    INFO(text);
    const Sheet sheet = read_sheet(text);
    CHECK(get_numbers(sheet, 1) == Numbers{1, 2, 4, 9});
    CHECK_THAT(sheet.warnings.at(0), ContainsSubstring("totals row"));
    CHECK((sheet.columns[0].kind == Column::Kind::text ||
           sheet.columns[0].error.empty()));
  }
}

TEST_CASE("each summary row is judged by itself") {
  const std::string rows = "a,1,5\nTotal Recall,2,3\nc,4,8\nMax,9,1\n";
  for (const char* footer : {
           "Total,16,17\nAverage,4,4.25\n",
           "Total,16,17\nMin,1,1\nMax,9,8\n",
           "Mean,4,4.25\nMedian,3,4\nStd dev,3.6,3\n",
           "Summe,16,17\nMittelwert,4,4.25\n",
           "All,4,4.25\n",
           "Total(4),4,17\n",
           "Total,3.1,6\n",
       }) {
    INFO(footer);
    CHECK(get_numbers(read_sheet("n,x,y\n" + rows + footer), 1) ==
          Numbers{1, 2, 4, 9});
  }
  CHECK(read_sheet("n,x,y\n" + rows + ",16,17\nSource: us,,\n").lines ==
        std::vector<std::uint32_t>{2, 3, 4, 5});
  CHECK(get_numbers(read_sheet("n,x,y\nWorld,23,19\n" + rows + "e,7,2\n"),
                    1) == Numbers{1, 2, 4, 9, 7});
  CHECK(read_sheet("m,n,x,y\nq,a,1,5\nq,b,2,3\nq,Total,3,8\n").rows() == 2);
}

TEST_CASE("a label that every row bears marks no total") {
  for (const std::string label : {"Total", "All", "Mean"}) {
    std::string text = "town,ages,x,y\n";
    for (int i = 0; i < 30; ++i) {
      text += "t," + label + "," + std::to_string(100 + i % 3) + ",50\n";
    }
    INFO(label);
    CHECK(read_sheet(text).rows() == 30);
  }
}

TEST_CASE("a doubling series has no totals row") {
  std::string rising;
  std::string falling;
  for (int n = 1; n <= 4096; n *= 2) {
    const std::string row =
        std::to_string(n) + "," + std::to_string(8 * n) + "\n";
    rising += row;
    falling.insert(0, row);
  }
  CHECK(read_sheet("n,bytes\n" + rising).rows() == 13);
  CHECK(read_sheet("n,bytes\n" + falling).rows() == 13);
}

TEST_CASE("a row to be answered is a total only if it adds up") {
  const ReadOptions prediction_options{.is_prediction_input = true};
  CHECK(
      read_sheet("n,x\nBP,3\nEsso,4\nTotal,5\n", prediction_options).rows() ==
      3);
  CHECK(
      read_sheet("n,x\nBP,3\nEsso,4\nTotal,7\n", prediction_options).rows() ==
      2);
}

TEST_CASE("rows that only resemble totals stay") {
  CHECK(read_sheet("n,x,z,y\nUp,6,8,6\nTotal Recall,7,8,6\nBig,3,2,5\n")
            .rows() == 3);
  CHECK(
      read_sheet("n,x,y\nEsso,1,5\nTotal,2,3\nBP,4,8\nTotal,5,1\n").rows() ==
      4);
  CHECK(read_sheet("n,x,y\nUp,1,5\nJaws,2,3\nTotal Recall,4,7\n").rows() ==
        3);
  CHECK(read_sheet("n,x,y\nGood,1,5\nPoor,2,3\nAverage,4,7\n").rows() == 3);
  CHECK(read_sheet("x,y\n1,2\n2,4\n3,6\n").rows() == 3);
  CHECK(read_sheet("x,y\n1,2\n2,4\n3,6\n4,1\n10,5\n").rows() == 5);
}

TEST_CASE("an unlabelled row that may add up by chance is asked about") {
  const std::string series = "x,y\n0,0\n5,11\n10,20\n15,31\n20,40\n50,102\n";
  CHECK_THAT(get_error_message(series),
             ContainsSubstring("--skip 7") && ContainsSubstring("--as-is"));
  CHECK(read_sheet(series, {.as_is = true}).rows() == 6);
  CHECK(read_sheet(series, {.skip = {{7, 7}}}).rows() == 5);
  CHECK(read_sheet("a,b,y\n0,0,1\n1,0,3\n0,1,4\n0,0,2\n1,1,10\n").rows() ==
        5);

  std::string many = "x,y\n";
  for (int k = 1; k <= 30; ++k) {
    many += std::to_string(k) + "," + std::to_string(3 * k) + "\n";
  }
  CHECK(read_sheet(many + "465,1395\n").rows() == 30);
}

TEST_CASE("a grand total above its subtotals is left out") {
  CHECK(
      get_numbers(read_sheet("n,x,y\nTotal,16,17\na,1,5\nb,2,3\nN total,3,8\n"
                             "c,4,8\nd,9,1\nS total,13,9\n"),
                  1) == Numbers{1, 2, 4, 9});
}

TEST_CASE("the user's own marks for a missing value are text or numbers") {
  const Sheet sheet = read_sheet("x;y\n-999;1\nn.d.;2\n-999,0;3\n2,5;4\n", {},
                                 {{.missing = {"-999", "n.d."}}});
  CHECK(count_missing(sheet, 0) == 3);
}

TEST_CASE("among categories only an empty cell is missing, unless told") {
  const std::string text = "c,y\nNA,1\n,2\n?,3\n";
  const std::vector<Expectation> labels{{.categories = true}};
  CHECK(count_missing(read_sheet(text, {}, labels), 0) == 1);
  CHECK(count_missing(
            read_sheet(text, {}, {{.categories = true, .missing = {"NA"}}}),
            0) == 2);
}
