#include <fmt/format.h>

#include <fstream>
#include <map>

#include "tests/support/reference_data.hpp"
#include "tests/tools/fit/workflow/support.hpp"
#include "tools/fit/table/message.hpp"

namespace {

Json read_json_file(const std::string& name) {
  return Json::parse(std::ifstream(TEST_DIRECTORY "/" + name));
}

void check_model(const Json& report, const Json& expected, double tolerance) {
  check_close(report["intercept"], expected["intercept"], tolerance);
  CHECK(report["weights"].size() == expected["weights"].size());
  for (const auto& weight : expected["weights"].items()) {
    INFO(weight.key());
    check_close(report["weights"].at(weight.key()), weight.value(),
                tolerance);
  }
}

// Reads the options that expected.json uses.
Job parse_job(const std::vector<std::string>& arguments,
              const std::string& directory) {
  Job job;
  Request& request = job.request;
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    const std::string& argument = arguments[k];
    if (argument == "--as-is") {
      request.reading.as_is = true;
      continue;
    }
    const std::size_t equals = argument.find('=');
    const std::string option = argument.substr(0, equals);
    const std::string value = equals == argument.npos
                                  ? arguments.at(++k)
                                  : argument.substr(equals + 1);
    if (option == "--features") {
      request.features = {value};
    } else if (option == "--categories") {
      request.categories = {value};
    } else if (option == "--missing") {
      request.missing = {value};
    } else if (option == "--header") {
      request.reading.header_line = std::stoul(value);
    } else if (option == "--skip") {
      request.reading.skip = {{std::stoul(value), std::stoul(value)}};
    } else {
      REQUIRE(option == "--predict");
      std::getline(std::ifstream(directory + value), job.predict, '\0');
    }
  }
  return job;
}

void check_report(const std::string& text, const Json& run) {
  const Json report = Json::parse(text);
  REQUIRE((run.contains("fit") || run.contains("predictions") ||
           run.contains("cv_rmse") || run.contains("warning")));
  if (run.contains("fit")) {
    CHECK(report["rows_used"] == run["fit"]["rows_used"]);
    check_close(report["rmse"], run["fit"]["rmse"]);
  }
  if (run.contains("fit") && run["fit"].contains("weights")) {
    const auto in_column_order =
        nlohmann::ordered_json::parse(text)["weights"];
    const Json& expected = run["fit"]["weights"];
    REQUIRE(in_column_order.size() == expected.size());
    for (std::size_t j = 0; const auto& weight : in_column_order)
      check_close(weight.get<double>(), expected[j++]);
  }
  if (run.contains("cv_rmse")) check_close(report["cv_rmse"], run["cv_rmse"]);
  for (const Json& words : run.value("warning", Json::array()))
    CHECK_THAT(join_warnings(report),
               ContainsSubstring(words.get<std::string>()));
  const Json predictions = run.value("predictions", Json::array());
  REQUIRE(report["predictions"].size() == predictions.size());
  for (std::size_t i = 0; i < predictions.size(); ++i) {
    REQUIRE(report["predictions"][i].is_null() == predictions[i].is_null());
    if (!predictions[i].is_null())
      check_close(report["predictions"][i], predictions[i]);
  }
}

// Where a run lists both a result and a refusal, either is right.
void check_runs(const std::string& name, std::size_t file_count) {
  const std::string directory = TEST_DIRECTORY "/" + name + "/";
  const Json files = read_json_file(name + "/expected.json");
  REQUIRE(files.size() == file_count);
  for (const auto& entry : files.items()) {
    for (const Json& run : entry.value()) {
      INFO(entry.key() << " " << run["arguments"].dump());
      try {
        check_report(run_fit(open_source(directory + entry.key()),
                             parse_job(run["arguments"], directory)),
                     run);
      } catch (const lanefit::table::InputError& error) {
        INFO(error.what());
        for (const Json& words : run.at("refusal")) {
          CHECK_THAT(error.what(),
                     ContainsSubstring(words.get<std::string>()));
        }
      }
    }
  }
}

}  // namespace

TEST_CASE("each awkward case matches exact arithmetic, with either solver") {
  const std::map<std::string, std::vector<std::string>> causes{
      {"constant_column.csv", {"\"floors\" is constant"}},
      {"duplicate_column.csv", {"\"size\"", "\"size_copy\"", "duplicates"}},
      {"dummy_trap.csv", {"\"north\"", "\"south\"", "\"west\""}},
      {"wide.csv", {"more features than rows"}}};
  const Json cases = read_json_file("cases/expected.json");
  REQUIRE(cases.size() == 16);
  for (const auto& entry : cases.items()) {
    for (const Solver solver : {Solver::exact, Solver::descent}) {
      INFO(entry.key() << (solver == Solver::exact ? "" : " by descent"));
      const Json& expected = entry.value();
      Job job{{.target = expected["target"], .degree = expected["degree"]},
              solver};
      if (expected.contains("predict")) {
        const Json& x = expected["predict"]["input"];
        job.predict = fmt::format("size,beds,age\n{},{},{}\n", x[0].dump(),
                                  x[1].dump(), x[2].dump());
      }
      const Json report = get_report(
          open_source(TEST_DIRECTORY "/cases/" + entry.key()), job);

      CHECK(report["rows_used"] == expected["rows_used"]);
      check_close(report["rmse"], expected["rmse"]);
      if (expected["r2"].is_null()) {
        CHECK(report["r2"].is_null());
      } else {
        check_close(report["r2"], expected["r2"]);
      }
      CHECK_THAT(join_warnings(report), !ContainsSubstring("converge"));
      if (expected["unique"]) {
        check_model(report, expected, solver == Solver::exact ? 1e-11 : 1e-8);
      } else {
        for (const std::string& cause : causes.at(entry.key())) {
          CHECK_THAT(join_warnings(report), ContainsSubstring(cause));
        }
      }
      if (expected.contains("predict")) {
        check_close(report["predictions"].at(0),
                    expected["predict"]["value"]);
      }
    }
  }
}

TEST_CASE("each export is fitted exactly, or refused with the right advice") {
  check_runs("exports", 20);
}

TEST_CASE("each misleading table gets the exact answer, or a message") {
  check_runs("predictions", 13);
}

TEST_CASE("real tables agree with NumPy, statsmodels and scikit-learn",
          "[.][real_tables]") {
  const auto directory = get_reference_path("tables");
  for (const Json& expected : read_json_file("numpy_answers.json")) {
    const std::string file = expected["file"];
    INFO(file);
    Job job{
        {.target = expected["target"], .categories = expected["categories"]}};
    const Json report = get_report(open_source(directory / file), job);
    CHECK(report["rows_used"] == expected["rows_used"]);
    check_close(report["rmse"], expected["rmse"]);
    // NumPy works unscaled.
    check_model(report, expected, 1e-6);

    check_close(report["cv_rmse"], expected["cv_rmse"], 1e-9);
    for (const char* kind : {"standard_errors", "robust_standard_errors"}) {
      REQUIRE(report[kind].size() == expected[kind].size());
      for (const auto& error : expected[kind].items()) {
        INFO(kind << " of " << error.key());
        if (error.value().is_null()) {
          CHECK(report[kind].at(error.key()).is_null());
        } else {
          check_close(report[kind].at(error.key()), error.value(), 1e-9);
        }
      }
    }
    check_close(report["intercept_standard_error"],
                expected["intercept_standard_error"], 1e-9);

    const Json& ridge = expected["ridge"];
    job.ridge = Penalty{ridge["lambda"].get<double>()};
    const Json penalized = get_report(open_source(directory / file), job);
    check_model(penalized, ridge, 1e-9);
    check_close(penalized["cv_rmse"], ridge["cv_rmse"], 1e-9);
  }
}
