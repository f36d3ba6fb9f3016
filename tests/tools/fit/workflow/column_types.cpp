#include <fmt/format.h>

#include <cmath>
#include <random>

#include "tests/tools/fit/workflow/support.hpp"

namespace {

// A table whose first column is `name` over `cells`, which have spaces
// between.
std::string make_table_with_column(const std::string& name,
                                   std::string cells) {
  std::string text = name + ",x,y\n";
  for (int k = 1; !cells.empty(); ++k) {
    const std::string cell = cells.substr(0, cells.find(' '));
    cells.erase(0, cell.size() + 1);
    text += fmt::format("{},{},{}\n", cell, k * k % 7, std::sin(k));
  }
  return text;
}

bool is_fitted(const std::string& name, const std::string& cells,
               const Job& job = {}) {
  return get_report(make_table_with_column(name, cells), job)["weights"]
      .contains(name);
}

}  // namespace

TEST_CASE("a code for a missing value stops the fit") {
  for (const char* cells :
       {"3 -200 5 -200 11 2 8", "20 -200 500 -200 310 2 90 150",
        "1 2 99 4 5 3", "12 15 999.9 11 18", "4 -9999 9999 6 8 5",
        "1 -999 -888 4 5 3", "1950 -1 1999 -1 2004 1971",
        "1 2 98 99 4 5 3"}) {
    INFO(cells);
    CHECK_THROWS_WITH(
        is_fitted("v", cells),
        ContainsSubstring("--missing=") && ContainsSubstring("--as-is"));
    CHECK(is_fitted("v", cells, {{.reading = {.as_is = true}}}));
  }
  const std::string text = make_table_with_column("v", "1 NA 2 -999 4 5 3");
  CHECK_THROWS_WITH(get_report(text),
                    ContainsSubstring("line 5, column \"v\""));
  CHECK_THROWS_WITH(get_report(text, {{.target = "v"}}),
                    ContainsSubstring("-999"));
  CHECK(get_report(text, {{.drop = {"v"}}})["rows_used"] == 7);
  CHECK_THROWS_WITH(
      get_report(text, {{.drop = {"v"}}, Solver::exact, "x\n-999\n"}),
      ContainsSubstring("new.csv line 2"));
}

TEST_CASE("ordinary values are not taken for codes") {
  for (const char* cells :
       {"0 0 0 0 999 0", "0 0 -100 0 -100 0 40", "-1 1 1 -1 1 1",
        "-1 0 1 -1 0 1", "4.99 9.99 14.99 19.99 12.99 99.99",
        "-200 -100 0 100 200 -200", "35 80 99 61 99 72", "1 2 3 5 4 1000",
        "-1 0 30 12 55 0"}) {
    INFO(cells);
    CHECK(is_fitted("v", cells));
  }
  std::mt19937 random(3);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 300; ++trial) {
    std::string cells;
    for (int k = 0; k < 25; ++k) {
      cells += fmt::format(
          "{} ", std::round((trial % 3 + normal(random)) * (1 + trial)));
    }
    INFO(cells);
    CHECK(is_fitted("v", cells));
  }
}

TEST_CASE("an identifier is left out unless it is asked for") {
  for (const char* name :
       {"Id", "PassengerId", "store_id", "Row", "#", "row_names", "row.names",
        "...1", "Row Num", "__index_level_0__"}) {
    INFO(name);
    CHECK_FALSE(is_fitted(name, "1 2 3 4 5"));
    CHECK(is_fitted(name, "1 2 3 4 5", {{.features = {name}}}));
  }
  for (const char* name : {"day", "paid", "number of rooms", "trial no"}) {
    INFO(name);
    CHECK(is_fitted(name, "1 2 3 4 5"));
  }
  CHECK_FALSE(is_fitted("row_names", "7 2 9 4 5"));
  CHECK_FALSE(is_fitted("Order", "3 1 7 2 5"));  // sorted, and filtered
  CHECK_FALSE(is_fitted("V1", "1 2 3 4 5"));
  CHECK(is_fitted("X", "1 2 3 4 5"));  // beside a column y
  CHECK_FALSE(
      get_report("X,a,b\n1,5,2\n2,3,7\n3,4,1\n4,9,3\n")["weights"].contains(
          "X"));
  CHECK(is_fitted("ID", "2.5 3 4 5 6"));
  CHECK(is_fitted("index", "100 104 103 110 112"));
}

TEST_CASE("dates are left out, or count days if they are asked for") {
  CHECK_FALSE(is_fitted("m", "202211 202212 202301 202302"));
  CHECK_FALSE(is_fitted("Order Date", "45322 45330 45331 45400"));
  CHECK_FALSE(is_fitted("date", "240130 240131 240201 240202"));
  CHECK_FALSE(is_fitted("t", "202401311230 202402010000 202402011200"));
  check_close(get_report("t,y\n2024013112,0\n2024020100,1\n2024020212,4\n",
                         {{.features = {"t"}}})["weights"]
                  .at("t"),
              2);
  CHECK_THROWS_WITH(
      is_fitted("d", "20240130 20240131 20240201", {{.target = "d"}}),
      ContainsSubstring("holds dates"));
  CHECK(is_fitted("salary", "45322 45330 45331 45400"));
  for (const char* text : {"d,y\n2023-12-30,0\n2024-01-01,4\n2024-01-02,6\n",
                           "d,y\n20231230,0\n20240101,4\n20240102,6\n"}) {
    const Json report = get_report(
        text, {{.features = {"d"}}, Solver::exact, "d\n2024-01-04\n"});
    check_close(report["weights"].at("d"), 2);
    check_close(report["predictions"].at(0), 10);
  }
}

TEST_CASE("a mistyped date does not turn its column into numbers") {
  const std::string cells = "20240130 20240131 20240230 20240302 20240305";
  CHECK_FALSE(is_fitted("d", cells));
  CHECK_THROWS_WITH(is_fitted("d", cells, {{.features = {"d"}}}),
                    ContainsSubstring("line 4, column \"d\": 20240230"));
  CHECK(is_fitted("d", cells,
                  {{.features = {"d"}, .reading = {.as_is = true}}}));
  CHECK_THROWS_WITH(is_fitted("d", "2024-01-30 2024-02-30 2024-03-02",
                              {{.features = {"d"}}}),
                    ContainsSubstring("\"2024-02-30\" is not a date"));
}

TEST_CASE("the training column settles the order of day and month") {
  const auto predict_date = [](const char* text, const std::string& date) {
    return get_report(text, {{.features = {"d"}},
                             Solver::exact,
                             "d\n" + date})["predictions"]
        .at(0);
  };
  // y counts the days of 2024.
  const char* day_first = "d,y\n1/1/2024,1\n20/1/2024,20\n1.2.2024,32\n";
  const char* month_first = "d,y\n1/1/2024,1\n1/20/2024,20\n2/1/2024,32\n";
  const char* iso = "d,y\n2024-01-01,1\n2024-01-20,20\n2024-02-01,32\n";
  check_close(predict_date(day_first, "02/01/2024"), 2);
  check_close(predict_date(month_first, "02/01/2024 6:00 PM"), 32.75);
  check_close(predict_date(month_first, "2024-01-05"), 5);
  check_close(predict_date(iso, "1/25/2024"), 25);
  check_close(predict_date(iso, "20240105"), 5);
  CHECK_THROWS_WITH(predict_date(iso, "2/1/2024"),
                    ContainsSubstring("ambiguous"));
  CHECK_THROWS_WITH(
      predict_date(day_first, "1/25/2024"),
      ContainsSubstring("1/25/2024 is not a date with the day"));
  for (const char* date : {"45322", "20240931", "2024-09-31", "31/9/2024"}) {
    CHECK_THROWS_WITH(
        predict_date(iso, date),
        ContainsSubstring("line 2, column \"d\"") && ContainsSubstring(date));
  }

  const Job job{{.features = {"d"}}};
  CHECK_THROWS_WITH(
      is_fitted("d", "1/1/2024 2/1/2024 3/1/2024", job),
      ContainsSubstring("line 3, column \"d\": 2/1/2024 is ambiguous"));
  CHECK_THROWS_WITH(is_fitted("d", "13/1/2024 1/14/2024 15/1/2024", job),
                    ContainsSubstring("line 3"));
  CHECK(is_fitted("d", "1/1/2022 1/1/2023 1/1/2024", job));
}

TEST_CASE(
    "NA among labels stops the fit if the file suggests a missing value") {
  const Job labels{{.categories = {"c"}}};
  const std::string pools =
      make_table_with_column("c", "NA good fair NA good fair");
  CHECK(get_report(pools, labels)["rows_used"] == 6);
  for (const std::string& text :
       {pools + "good,NA,3\n",
        make_table_with_column("c", "NA 1 2 NA 1 2")}) {
    CHECK_THROWS_WITH(get_report(text, labels),
                      ContainsSubstring("line 2, column \"c\"") &&
                          ContainsSubstring("--missing=c=NA") &&
                          ContainsSubstring("--as-is"));
    CHECK(get_report(text, {{.categories = {"c"},
                             .missing = {"c=NA"}}})["rows_used"] == 4);
    CHECK(get_report(text, {{.categories = {"c"},
                             .reading = {.as_is = true}}})["rows_used"] == 6);
  }
}

TEST_CASE("--missing applies to all columns, or to the one that it names") {
  const std::string text =
      "a=b,c,y\n7,2,1\n1,7,2\n2,4,4\n4,3,3\n5,9,8\n3,1,6\n";
  const auto count_rows = [&](const std::string& argument) {
    return get_report(text, {{.missing = {argument}}})["rows_used"];
  };
  CHECK(count_rows("7") == 4);
  for (const char* argument : {"C=7", "2=7.0", "a=b=7"})
    CHECK(count_rows(argument) == 5);
  CHECK(count_rows("<=5") == 6);
  CHECK_THROWS_WITH(count_rows("d=7"), ContainsSubstring("no column \"d\""));
  const Json predictions =
      get_report(text, {{.missing = {"c=7"}},
                        Solver::exact,
                        "c,a=b\n7,1\n1,7\n"})["predictions"];
  CHECK((predictions.at(0).is_null() && predictions.at(1).is_number()));
  CHECK_THROWS_WITH(is_fitted("it's $v", "1 2 -999 4 5 3"),
                    ContainsSubstring(R"(--missing='it'\''s $v=-999')"));
}

TEST_CASE("numbered labels sort by their numbers") {
  const Json report = get_report(
      "c,y\n10. Top,9\n2. Very high,5\n1. Low,1\n2. Very high,7\n10. Top,8\n",
      {{.categories = {"c"}}});
  check_close(report["weights"].at("c=2. Very high"), 5);
  check_close(report["weights"].at("c=10. Top"), 7.5);
  CHECK_THAT(join_warnings(report),
             ContainsSubstring("\"1. Low\", has only one row"));
}

TEST_CASE("when most rows are lost, that comes first, with the remedy") {
  const std::string text =
      "Title\n" + make_table_with_column("pool", "1 NA NA 2 NA NA 4");
  CHECK_THAT(
      get_report(text)["warnings"].at(0).get<std::string>(),
      ContainsSubstring("only 3 of 7") && ContainsSubstring("--drop pool"));
}

TEST_CASE("--categories is advised only for repeated labels") {
  const auto get_warnings = [](const std::string& cells) {
    return join_warnings(get_report(make_table_with_column("v", cells)));
  };
  CHECK_THAT(get_warnings("a b a b a"), ContainsSubstring("--categories"));
  CHECK_THAT(get_warnings("Al Bo Cy Di Ed"),
             !ContainsSubstring("--categories"));
  CHECK_THAT(get_warnings("1/2/2024 1/2/2024 1/3/2024 1/3/2024"),
             !ContainsSubstring("--categories"));
}
