#include <fmt/format.h>

#include "tests/tools/fit/workflow/support.hpp"

namespace {

// y = 1 + 2a + 3b, and 10 more in the south.
const std::string regions =
    "a,region,b,Größe\n1,south,0,13\n2,north,1,8\n0,north,5,16\n"
    "3,south,1,20\n4,north,4,21\n2,south,7,36\n";

}  // namespace

TEST_CASE("a column is found by name, in any case, or by number") {
  for (const char* target : {"", "Größe", "GRÖßE", "4"}) {
    CHECK(get_report(regions, {{.target = target}}) == get_report(regions));
  }
  const Json weights =
      get_report(regions, {{.features = {"B,1"}}})["weights"];
  CHECK(weights.size() == 2);
  CHECK(get_report("\"a, m\",b,y\n1,2,3\n2,1,5\n4,4,4\n",
                   {{.features = {"a, m"}}})["weights"]
            .size() == 1);
}

TEST_CASE("a choice that cannot work says why") {
  const std::pair<Request, const char*> requests[] = {
      {{.target = "z"}, R"("a", "region", "b" and "Größe")"},
      {{.target = "5"}, "has no column \"5\""},
      {{.target = "region"}, "must be a column of numbers"},
      {{.features = {"region"}}, "--categories"},
      {{.target = "a", .features = {"a"}}, "both the target and a feature"}};
  for (const auto& [request, message] : requests) {
    CHECK_THROWS_WITH(get_report(regions, {request}),
                      ContainsSubstring(message));
  }
  for (const char* text : {"x,y\n", "x,y\n1,NA\n?,2\n"}) {
    CHECK_THROWS_WITH(get_report(text), ContainsSubstring("no usable rows"));
  }
}

TEST_CASE("a stray word stops a fit only if its column is used") {
  const std::string text = "a,b,y\n1,2,3\n2,oops,5\n4,4,4\n";
  CHECK_THROWS_WITH(get_report(text),
                    ContainsSubstring("line 3, column \"b\": \"oops\""));
  CHECK(get_report(text, {{.features = {"a"}}})["rows_used"] == 3);
}

TEST_CASE("what is left out is named") {
  const Json report = get_report(
      ",day,x,y,note\n0,2020-01-01,1,2,a\n1,2020-01-02,,3,b\n"
      "2,2020-01-03,NA,?,c\n3,2020-01-04,4,9,\n4,2020-01-05,5,8,e\n");
  CHECK(report["rows_used"] == 3);
  CHECK(report["weights"].size() == 1);
  CHECK_THAT(join_warnings(report), !ContainsSubstring("--categories"));
  for (const char* words :
       {"an index", R"(dates: "day")", R"(text: "note")",
        "The target is \"y\"",
        R"(2 rows with a missing value: 2 in "x" and 1 in "y")"}) {
    CHECK_THAT(join_warnings(report), ContainsSubstring(words));
  }
}

TEST_CASE("dates with no dashes are left out unless asked for") {
  const std::string text =
      "day,x,y\n20240130,1,2\n20240131,3,5\n20240201,4,9\n";
  CHECK_FALSE(get_report(text)["weights"].contains("day"));
  CHECK(get_report(text, {{.features = {"day"}}})["weights"].contains("day"));
}

TEST_CASE("categories are measured from the first label") {
  const Json report = get_report(regions, {{.categories = {"region"}}});
  check_close(report["weights"].at("region=south"), 10);
  check_close(report["weights"].at("b"), 3);
  check_close(report["intercept"], 1);
  CHECK(report["warnings"].size() == 1);
  CHECK_THAT(join_warnings(report), ContainsSubstring("computed exactly"));
}

TEST_CASE("predictions match columns by name, one for each row") {
  const Json report = get_report(
      regions, {.request = {.categories = {"region"}},
                .predict = "B;note;region;a\n1,5;x;south;1\n;x;north;1\n"
                           "1;x;west;1\n0;x;north;0\n"});
  const Json& predictions = report["predictions"];
  REQUIRE(predictions.size() == 4);
  check_close(predictions[0], 17.5);
  CHECK((predictions[1].is_null() && predictions[2].is_null()));
  check_close(predictions[3], 1);
  CHECK_THAT(join_warnings(report),
             ContainsSubstring("line 3: \"B\" is missing") &&
                 ContainsSubstring("line 4: the fit never saw \"west\""));
}

TEST_CASE("the second file gets the same care as the first") {
  const std::pair<const char*, const char*> files[] = {
      {"a\n1\n", "new.csv has no column \"b\""},
      {"1,2\n", "It has no header"},
      {"a,b\n1,oops\n", "line 2, column \"b\": \"oops\""},
      {"a;b\n1,234;2\n", "ambiguous"},
      {"a,b\n5%,2\n", "the same unit"},
      {"a,b\n", "no rows to predict"}};
  for (const auto& [text, message] : files) {
    CHECK_THROWS_WITH(get_report(regions, {.predict = text}),
                      ContainsSubstring(message));
  }
}

TEST_CASE("the second file's numbers are read as the first one's were") {
  const std::string german = "x;y\n1,5;3\n2;4\n1.000;2.000\n";
  const Json predictions =
      get_report(german, {.predict = "x\n1.234\n1,234\n"})["predictions"];
  check_close(predictions.at(0), 2468);
  check_close(predictions.at(1), 2.468);
}

TEST_CASE("files with no header are matched by position") {
  const std::string text = "5,1,1\n8,1,2\n7,2,1\n18,3,4\n";
  for (const char* rows : {"10,20\n", "0,10,20\n"}) {
    const Job job{.request = {.target = "1"}, .predict = rows};
    check_close(get_report(text, job)["predictions"].at(0), 80);
  }
}

TEST_CASE("too many features are refused") {
  std::string text;
  for (int i = 0; i < 30; ++i) {
    for (int j = 0; j < 102; ++j) {
      text += fmt::format("{}{}", 5 + i * j + i, j < 101 ? ',' : '\n');
    }
  }
  CHECK_THROWS_WITH(get_report(text, {{.degree = 20}}),
                    ContainsSubstring("limit of 2,000 features"));
}
