#include "tests/tools/fit/workflow/support.hpp"

namespace {

// b is close to a, `sum` is a + b, and `one` and `site` are constant.
const std::string dependent_table =
    "a,b,sum,one,site,y\n1,2,3,1,p,4\n3,2,5,1,p,7\n5,6,11,1,p,15\n"
    "7,7,14,1,p,22\n9,8,17,1,p,25\n11,12,23,1,p,35\n";

Json predict_row(const std::string& row, std::optional<Penalty> ridge = {}) {
  return get_report(dependent_table, {{.categories = {"site"}},
                                      Solver::exact,
                                      "a,b,sum,one,site\n" + row,
                                      ridge});
}

}  // namespace

TEST_CASE("a row that the training data cannot determine has no prediction") {
  CHECK(predict_row("4.1,4.2,8.3,1,p")["predictions"].at(0).is_number());
  for (const char* row : {"4,4,9,1,p", "4,4,8,2,p", "4,4,8,1,q"}) {
    INFO(row);
    const Json report = predict_row(row);
    CHECK(report["predictions"].at(0).is_null());
    CHECK_THAT(join_warnings(report),
               ContainsSubstring("No prediction for new.csv line 2"));
  }
  CHECK(predict_row("4,4,9,1,p", Penalty{1.0})["predictions"]
            .at(0)
            .is_number());

  const Json wide = get_report("a,b,c,y\n1,2,4,3\n2,1,7,5\n",
                               {.predict = "a,b,c\n1.5,1.5,5.5\n1,1,5\n"});
  check_close(wide["predictions"].at(0), 4);
  CHECK(wide["predictions"].at(1).is_null());
}

TEST_CASE("a row far outside the training data is flagged") {
  CHECK_THAT(join_warnings(predict_row("12,12,24,1,p")),
             !ContainsSubstring("Extrapolation"));
  const Json far = predict_row("40,40,80,1,p");
  CHECK(far["predictions"].at(0).is_number());
  CHECK_THAT(join_warnings(far),
             ContainsSubstring("line 2: \"a\" is far outside the training"));
  CHECK_THAT(join_warnings(predict_row("11,2,13,1,p")),
             ContainsSubstring("line 2: its combination of values is far"));
}

TEST_CASE("names that are not UTF-8 are matched by their bytes") {
  const std::string text = "\xE0,\xE1,y\n1,0,1\n0,1,10\n2,3,32\n5,1,15\n";
  const Json report = get_report(text, {.predict = "\xE1,\xE0\n2,1\n"});
  CHECK(report["weights"].size() == 2);
  check_close(report["predictions"].at(0), 21);
  CHECK_THROWS_WITH(get_report(text, {.predict = "\xE0,\xE2\n2,1\n"}),
                    ContainsSubstring("not UTF-8"));
  CHECK(get_report(text, {{.features = {"\xE1"}}})["weights"].contains(
      "\uFFFD (column 2)"));
  CHECK_THROWS_WITH(
      get_report("\xE0,y\n1,2\n2,5\n", {{.features = {"\xE1"}}}),
      ContainsSubstring("has no column"));
}
