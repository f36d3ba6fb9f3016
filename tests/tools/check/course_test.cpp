// The starters, the solutions, and a learner's progress through them.

#ifdef __linux__
#include <elf.h>
#endif

#include <fstream>

#include "tests/tools/check/answer_files.hpp"

TEST_CASE("every starter compiles and fails, and has a hint") {
  const std::string directory = write_starters("starters");
  size_t count = 0;
  for (const auto& file : fs::directory_iterator(directory)) {
    const CheckResult checked =
        check_directory(directory, {file.path(), "--hint"});
    CHECK(checked.status == 1);
    CHECK_THAT(
        checked.unwrapped,
        ContainsSubstring(file.path().stem().string() + ": not written yet"));
    CHECK_THAT(checked.unwrapped, ContainsSubstring("Hint: "));
    ++count;
  }
  CHECK(count == count_exercises());
}

TEST_CASE("every solution passes") {
  const CheckResult checked = check_directory(solutions, {"--no-timing"});
  CHECK(checked.status == 0);
  CHECK_THAT(checked.unwrapped, ContainsSubstring(" exercises are solved"));
}

TEST_CASE("answers written for the first release are found, and pass") {
  const std::string directory = TEST_SOURCES "/../../exercises/release-0.1.0";
  CHECK_THAT(check_directory(directory, {"--all"}).unwrapped,
             ContainsSubstring(format_solved_count(13)));
}

TEST_CASE("the order is the course's, and not that of the numbers") {
  const std::string unwrapped =
      check_directory(make_empty_directory("nothing"), {"--all"}).unwrapped;
  size_t at = 0;
  for (const char* name : {"descent_step", "normal_equation", "z_score",
                           "learning_rate", "train_on_ames", "simd_dot"}) {
    at = unwrapped.find(name, at);
    REQUIRE(at != std::string::npos);
  }
}

TEST_CASE("a SIMD pass is timed beside the plain loop and the library") {
  for (const char* exercise : {"simd_dot", "fused_gradient"}) {
    const CheckResult checked = check_directory(solutions, {exercise});
    CHECK(checked.status == 0);
    for (const char* row :
         {"  plain loop ", "  yours ", "  library ", " --with "}) {
      CHECK_THAT(checked.output, ContainsSubstring(row));
    }
    // The command is on one line, however long its path.
    const std::string command_line =
        checked.output.substr(checked.output.rfind("./learn bench"));
    CHECK_THAT(command_line.substr(0, command_line.find('\n')),
               ContainsSubstring(".cpp"));
  }
}

TEST_CASE("a tile is timed beside the plain loop") {
  CHECK_THAT(check_directory(solutions, {"register_tile"}).unwrapped,
             ContainsSubstring("A tile over 64 rows") &&
                 ContainsSubstring(" yours "));
}

TEST_CASE("checking stops at the first unsolved exercise, and names it") {
  const std::string directory = write_starters("a learner's directory");
  const std::string first = directory + "/01_prediction.cpp";
  write_prediction(directory, "return dot(model.w, x) + model.b;");
  std::ofstream(directory + "/03_gradient.cpp") << "not C++ at all";
  const auto saved = fs::last_write_time(first);

  const CheckResult checked = check_directory(directory, {});
  CHECK(checked.status == 1);
  CHECK_THAT(checked.unwrapped, ContainsSubstring("✓ 01_prediction"));
  CHECK_THAT(checked.unwrapped, ContainsSubstring("A worked solution: "));
  CHECK_THAT(checked.unwrapped, ContainsSubstring(format_solved_count(1)));
  CHECK_THAT(checked.unwrapped, ContainsSubstring("✗ 02_cost"));
  CHECK_THAT(checked.unwrapped, !ContainsSubstring("✗ 03_gradient"));
  CHECK(fs::last_write_time(first) == saved);

  // Only a file that was recompiled gets more than its summary line.
  CHECK_THAT(check_directory(directory, {}).unwrapped,
             !ContainsSubstring("A worked solution: "));

  // An edit counts even if the file's timestamp hides it.
  write_prediction(directory, "return dot(model.w, x) - model.b;");
  fs::last_write_time(first, saved);
  CHECK_THAT(check_directory(directory, {}).unwrapped,
             ContainsSubstring(format_solved_count(0)));
}

TEST_CASE("an edit to the learner's own header is noticed") {
  const std::string directory = make_empty_directory("with a header");
  write_prediction(directory, "#include \"my body.hpp\"");
  std::ofstream(directory + "/my body.hpp")
      << "return dot(model.w, x) + model.b;";
  CHECK(check_directory(directory, {"1"}).status == 0);
  std::ofstream(directory + "/my body.hpp") << "return dot(model.w, x);";
  CHECK(check_directory(directory, {"1"}).status == 1);
}

TEST_CASE("a file that cannot be used says why") {
  const std::string directory = make_empty_directory("broken");
  const auto expect_message = [&](const std::string& message) {
    const CheckResult checked = check_directory(directory, {"prediction"});
    CHECK(checked.status == 1);
    CHECK_THAT(checked.unwrapped, ContainsSubstring(message));
  };
  expect_message("the file cannot be read");
  write_prediction(directory, "return modle.b;");
  expect_message("line 4: return modle.b;");
  write_prediction(directory, "return MatrixView{}.rows();");
  expect_message("write `x.rows` and `x.cols`, without parentheses");
  write_prediction(directory, "dot(model.w, x);");  // nothing is returned
  expect_message("does not compile");
  write_prediction(directory, "return dot(model.w, x) + model.b;",
                   "Model model");
  expect_message("must define");
  write_prediction(directory,
                   "return predict({x.data(), 1, x.size()}, model)[0];");
  expect_message("Nothing defines");
  write_prediction(directory, "return compute_cost({}, x, model);");
  expect_message("calls a later exercise");
}

TEST_CASE("a shadowed sum is shown by the compiler's warning, and named") {
  const std::string directory = make_empty_directory("shadowed");
  write_cost(
      directory,
      "double sum = 0;\nfor (double v : y) { double sum = v; }\nreturn sum;");
  const CheckResult checked = check_directory(directory, {"cost"});
  CHECK_THAT(checked.unwrapped, ContainsSubstring("The compiler warns: "));
  CHECK_THAT(checked.unwrapped, ContainsSubstring("line 5: for (double v"));
  CHECK(checked.parse_mistakes() ==
        std::vector<std::string>{"shadowed the sum"});
}

TEST_CASE("an answer may call an earlier one, once that passes") {
  const std::string directory = make_empty_directory("calls");
  // Each file has its own `part`, and must keep it.
  write_answer(
      directory, "02_cost",
      "double part(double e) { return e * e / 2; }\n"
      "double compute_cost(MatrixView x, Values y, const Model& model) {\n"
      "double sum = 0; for (size_t i = 0; i < x.rows; ++i)\n"
      "sum += part(predict_one(x.row(i), model) - y[i]);\n"
      "return sum / x.rows; }");
  write_prediction(directory, "return dot(model.w, x);");
  const CheckResult early = check_directory(directory, {"cost"});
  CHECK(early.status == 1);
  CHECK_THAT(early.unwrapped,
             ContainsSubstring("02_cost: needs 01_prediction"));

  write_answer(directory, "01_prediction",
               "double part(double b) { return b; }\n"
               "double predict_one(Values x, const Model& model) {\n"
               "return dot(model.w, x) + part(model.b); }");
  CHECK(check_directory(directory, {"cost"}).status == 0);
}

TEST_CASE("training on Ames draws the learner's curve") {
  const CheckResult checked = check_directory(solutions, {"train_on_ames"});
  CHECK(checked.status == 0);
  CHECK_THAT(checked.unwrapped, ContainsSubstring("Ames houses: J = 918."));
  CHECK_THAT(checked.unwrapped, ContainsSubstring("J (log scale)"));
}

TEST_CASE("an exercise is named by its number, its name or both") {
  for (const char* name : {"2", "02", "cost", "02_cost", "2_cost"}) {
    CHECK_THAT(check_directory(solutions, {name}).unwrapped,
               ContainsSubstring("✓ 02_cost"));
  }
  for (const char* name : {"0", "99", "costs", "03_cost"}) {
    const CheckResult checked = check_directory(solutions, {name});
    CHECK(checked.status == 2);
    CHECK_THAT(checked.unwrapped, ContainsSubstring("there is no exercise"));
  }
  CHECK(check_directory(SCRATCH "/nowhere", {}).status == 2);
}

TEST_CASE("an installed copy points to a checkout, in one line") {
  const std::string installed =
      make_empty_directory("prefix/programs") + "/check";
  fs::copy_file(CHECKER, installed);
  const CheckResult checked = run_command({installed});
  CHECK(checked.status == 2);
  CHECK_THAT(checked.output, ContainsSubstring("done in a checkout"));
  CHECK(checked.output.find('\n') == checked.output.size() - 1);
}

#ifdef __linux__
TEST_CASE("the sanitized harness is loaded at a fixed address") {
  Elf64_Ehdr header{};
  std::ifstream(HARNESS, std::ios::binary)
      .read(reinterpret_cast<char*>(&header), sizeof header);
  CHECK(header.e_type == ET_EXEC);
}
#endif
