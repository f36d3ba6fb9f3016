// --all, --json, --watch, and the record of what has passed.

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "kit/program/saved_progress.hpp"
#include "tests/tools/check/answer_files.hpp"

namespace {

constexpr const char* correct_prediction =
    "return dot(model.w, x) + model.b;";

// 01 is wrong and prints, 02 is correct, 03 is not C++, and the rest are
// missing.
std::string write_mixed_answers(const std::string& name) {
  std::string directory = make_empty_directory(name);
  write_answer(directory, "01_prediction",
               R"(extern "C" int puts(const char*);
         const int early = puts("{\"exercises\": \xff");
         double predict_one(Values x, const Model& model) {
           puts("\"}]");
           return dot(model.w, x);
         })");
  fs::copy(fs::path(solutions) / "02_cost.cpp", directory);
  std::ofstream(directory + "/03_gradient.cpp") << "#error \"\xff\\\n";
  return directory;
}

}  // namespace

TEST_CASE("exercises that are solved out of order count") {
  const std::string directory = write_mixed_answers("out of order");
  const CheckResult in_order = check_directory(directory, {});
  CHECK_THAT(in_order.unwrapped, ContainsSubstring(format_solved_count(1)));
  CHECK_THAT(in_order.unwrapped, !ContainsSubstring("✓ 02_cost"));

  const CheckResult all = check_directory(directory, {"--all"});
  CHECK(all.status == 1);
  CHECK_THAT(all.unwrapped,
             ContainsSubstring("✗ 01_prediction: forgot b ✓ 02_cost ✗ "
                               "03_gradient: does not compile"));
  CHECK_THAT(all.unwrapped, ContainsSubstring(format_solved_count(1)));
}

TEST_CASE(
    "--json is JSON, whatever the code prints or the directory is called") {
  using nlohmann::json;
  const std::string directory = write_mixed_answers("O'Neil, \"Zoë\"");
  const auto run_json_check = [&](std::vector<std::string> command,
                                  int status) {
    command.insert(command.begin(),
                   {CHECKER, "--json", "--folder", directory});
    const auto result = lanefit::kit::run_process(
        command, {.out = lanefit::kit::Stream::capture});
    CHECK(result.status == status);
    return json::parse(result.output).at("exercises");
  };
  const json all = run_json_check({}, 1);
  REQUIRE(all.size() == count_exercises());
  CHECK(all[0] == json::parse(R"({"name": "01_prediction", "passed": false,
      "mistake": "forgot b", "problem": "wrong result"})"));
  CHECK(all[1] == json::parse(R"({"name": "02_cost", "passed": true,
      "mistake": null, "problem": null})"));
  CHECK(all[2].at("problem") == "does not compile");
  CHECK(all[3].at("problem") == "the file cannot be read");
  CHECK(run_json_check({"cost"}, 0) == json::array({all[1]}));
}

TEST_CASE("options that contradict each other are rejected") {
  CHECK(check_directory(solutions, {"--all", "cost"}).status == 2);
  CHECK(check_directory(solutions, {"--json", "--watch"}).status == 2);
  CHECK(check_directory(solutions, {"--watch", "costs"}).status == 2);
}

TEST_CASE("--watch checks again after a save, and lets other checks run") {
  const std::string directory = make_empty_directory("watched");
  write_prediction(directory, "return dot(model.w, x);");
  const std::string script = TEST_SOURCES "/watch.sh";
  const CheckResult watched =
      run_command({"sh", script, CHECKER, directory, solutions});
  CHECK(watched.status == 0);
  CHECK_THAT(watched.unwrapped, ContainsSubstring("Mistake: forgot b"));
  CHECK_THAT(watched.unwrapped, ContainsSubstring("--- ✓ 01_prediction"));
}

TEST_CASE("a pass is recorded, but only in the learner's own directory") {
  // A copy of the checker, whose course is a directory of this test's.
  const std::string course_directory = make_empty_directory("own");
  const std::string checker =
      make_empty_directory("copy/programs") + "/check";
  const std::string tools = make_empty_directory("copy/exercises");
  fs::copy_file(CHECKER, checker);
  fs::create_symlink(HARNESS, tools + "/run-answer");
  std::ifstream setup(fs::path(HARNESS).replace_filename("setup.txt"));
  std::string course;
  std::getline(setup, course);
  std::ofstream(tools + "/setup.txt") << course_directory << '\n'
                                      << setup.rdbuf();
  setenv("XDG_STATE_HOME", make_empty_directory("state").c_str(), 1);

  const auto run_and_read_progress = [&](std::vector<std::string> command) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE(
        (terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
    command.insert(command.begin(), {"sh", "-c", R"(exec "$@" >"$0")",
                                     ptsname(terminal), checker, "1"});
    run_command(command);
    close(terminal);
    return lanefit::kit::SavedProgress().get_passed_exercises();
  };
  write_prediction(course_directory, "todo();");
  CHECK(run_and_read_progress({}).empty());
  CHECK(run_and_read_progress({"--folder", solutions}).empty());
  write_prediction(course_directory, correct_prediction);
  CHECK(run_and_read_progress({}) == std::vector<std::string>{"prediction"});
}
