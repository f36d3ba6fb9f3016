#include "tests/tools/check/checker.hpp"

namespace {

using Names = std::vector<std::string>;

struct DiagnosisCase {
  std::string answer;   // the variant's name in answers/
  std::string mistake;  // empty if no mistake should be named
};

void expect_diagnoses(const std::string& exercise,
                      const std::vector<DiagnosisCase>& cases) {
  for (const DiagnosisCase& test_case : cases) {
    const CheckResult checked = check_answer(exercise, test_case.answer);
    INFO(exercise << ", " << test_case.answer << '\n' << checked.output);
    CHECK(checked.status == 1);
    CHECK(checked.parse_mistakes() ==
          (test_case.mistake.empty() ? Names{} : Names{test_case.mistake}));
  }
}

void expect_passes(const std::string& exercise, const Names& answers) {
  for (const std::string& answer : answers) {
    const CheckResult checked = check_answer(exercise, answer);
    INFO(exercise << ", " << answer << '\n' << checked.output);
    CHECK(checked.status == 0);
  }
}

}  // namespace

TEST_CASE("a correct answer passes however it is written") {
  const CheckResult all =
      check_directory(TEST_SOURCES "/answers", {"--all"}, "right");
  INFO(all.output);
  CHECK(all.status == 0);
  expect_passes("prediction", {"backwards", "prints"});
  expect_passes("simd_dot", {"sums lanes every time"});
  expect_passes("simd_tail", {"padded copy"});
  expect_passes("accumulators", {"quarters"});
  expect_passes("fused_gradient", {"last row first"});
  expect_passes("register_tile", {"last row first", "starts from c"});
}

TEST_CASE("each mistake with the model gets its own name and no other") {
  expect_diagnoses("prediction",
                   {{"no b", "forgot b"},
                    {"j from 1", "counted from 1"},
                    {"j from 1 to n", "counted from 1"},
                    {"b in the loop", "added b for every feature"},
                    {"= for +=", "kept only the last term"},
                    {"minus b", ""},
                    {"float", "a float sum"},
                    {"nan", ""}});
  for (const char* exercise : {"cost", "gradient"}) {
    expect_diagnoses(exercise, {{"no b", "forgot b"},
                                {"no m", "forgot 1/m"},
                                {"i from 1", "counted from 1"},
                                {"i from 1 to m", "counted from 1"},
                                {"j from 1", "counted from 1"},
                                {"j from 1 to n", "counted from 1"}});
  }
  expect_diagnoses("cost", {{"no half", "forgot the half"},
                            {"bare sum", "forgot 1/m and the half"},
                            {"no brackets", "multiplied by m"},
                            {"no square", "forgot the square"},
                            {"whole numbers", "always zero"}});
  expect_diagnoses("gradient", {{"no m for db", "forgot 1/m"},
                                {"2m", "kept the half"},
                                {"y minus f", "reversed the error"}});
  expect_diagnoses("descent_step", {{"plus", "+α"},
                                    {"no alpha", "forgot α"},
                                    {"in place", "updated in place"},
                                    {"b after w", "updated in place"},
                                    {"no b", "forgot b"},
                                    {"j from 1", "counted from 1"},
                                    {"j from 1 to n", "counted from 1"}});
}

TEST_CASE("each mistake with features gets its own name and no other") {
  expect_diagnoses("z_score",
                   {{"m - 1", "sample deviation"},
                    {"m - 1, unguarded", "sample deviation"},
                    {"fit on test", "scaler refitted on test rows"},
                    {"fit on both", "scaler refitted on test rows"},
                    {"no root", "divided by the variance"},
                    {"no m", "forgot 1/m"},
                    {"unguarded", "divided by zero"}});
  expect_diagnoses("unscale",
                   {{"no b", "forgot b"},
                    {"plus", "added the means"},
                    {"old weights", "shifted b by the scaled weights"},
                    {"times sigma", "multiplied by σ"},
                    {"j from 1", "counted from 1"}});
  expect_diagnoses("polynomial", {{"from 0", "started at power 0"},
                                  {"below degree", "stopped one power short"},
                                  {"squaring", "squared the last power"},
                                  {"by columns", "stored by columns"}});
}

TEST_CASE("each mistake with curves gets its own name and no other") {
  expect_diagnoses("convergence", {{"fall", "forgot the absolute value"},
                                   {"rise", "forgot the absolute value"},
                                   {"early", "off by one"},
                                   {"cost", "tested J and not its change"},
                                   {"strict", "< for ≤"}});
  expect_diagnoses("learning_rate",
                   {{"ends", "compared only the ends"},
                    {"never reset", "one rise ruled out later rates"},
                    {"first", "took the smallest rate"},
                    {"lowest", "took the lowest cost"},
                    {"strict", "counted flat as a rise"}});
}

TEST_CASE("each C++ language mistake gets its own name and no other") {
  const std::string from_int = "a sum started from the int 0";
  const std::string sized = "push_back on a sized vector";
  expect_diagnoses("prediction",
                   {{"inner_product from 0", from_int},
                    {"inner_product from 0.0f", "a float sum"}});
  expect_diagnoses("cost", {{"int", from_int},
                            {"int over size_t", from_int},
                            {"float", "a float sum"}});
  expect_diagnoses("gradient",
                   {{"int", from_int},
                    {"db in the inner loop", "added to db for every feature"},
                    {"push_back", sized}});
  expect_diagnoses("z_score", {{"accumulate from 0", from_int},
                               {"abs", "abs on a double"},
                               {"push_back", sized}});
  expect_diagnoses("polynomial", {{"push_back", sized}});
  expect_diagnoses("convergence", {{"abs", "abs on a double"}});
}

TEST_CASE("each mistake in fitting gets its own name and no other") {
  expect_diagnoses("normal_equation",
                   {{"64 rows", ""},
                    {"no ones", "forgot the column of ones"},
                    {"no b", "forgot b"},
                    {"all of theta", "left b among the weights"},
                    {"b last", "took b from the wrong end"}});
  expect_diagnoses("train_on_ames",
                   {{"raw", "forgot to scale"},
                    {"late start", "left out the first cost"},
                    {"every step", "never stopped early"},
                    {"signed", "forgot the absolute value"},
                    {"whole slopes", "abs on a double"},
                    {"only dw", "forgot b"}});
}

TEST_CASE("each mistake with noise and penalties gets its own name") {
  expect_diagnoses("standard_error",
                   {{"abs w", ""},
                    {"over m", "miscounted the spare rows"},
                    {"over m - 1", "miscounted the spare rows"},
                    {"no root", "forgot a square root"},
                    {"one root", "forgot a square root"},
                    {"no mean", "forgot to subtract the mean"},
                    {"variance", "averaged the spread"},
                    {"s", "returned the noise"},
                    {"no b", "forgot b"}});
  expect_diagnoses("ridge", {{"b too", "penalized b"},
                             {"no penalty", "left out the penalty"},
                             {"whole lambda", "forgot the penalty's 1/m"},
                             {"half", "a stray factor of 2"},
                             {"reward", "subtracted the penalty"},
                             {"w squared", "kept the square"}});
}

TEST_CASE("each SIMD mistake gets its own name and no other") {
  expect_diagnoses("simd_dot", {{"scalar", "scalar code"},
                                {"four", "assumed four lanes"},
                                {"one lane", "kept only the first lane"}});
  expect_diagnoses("simd_tail", {{"no tail", "dropped the tail"},
                                 {"four", "assumed four lanes"},
                                 {"whole vector", ""},
                                 {"masked", ""}});
  expect_diagnoses("accumulators", {{"shared", "one accumulator"},
                                    {"two", "too few accumulators"},
                                    {"three", "too few accumulators"},
                                    {"no tail", "dropped the tail"}});
  expect_diagnoses("fused_gradient",
                   {{"no b", "forgot b"},
                    {"no m", "forgot 1/m"},
                    {"two passes", "two passes"},
                    {"no tails", "dropped the tail"},
                    {"no second tail", "dropped the tail"}});
  expect_diagnoses("register_tile", {{"overwrites", "overwrote c"},
                                     {"Mul", "kept only the last row"},
                                     {"one a", "used one value of a"},
                                     {"one b", "used one vector of b"},
                                     {"sums in c", "stored too early"}});
}

// Arm's loads take any address, and most Arm CPUs have a single width.
#ifdef __x86_64__
TEST_CASE("mistakes that only x86's targets can reveal") {
  expect_diagnoses("simd_dot", {{"Load", "assumed alignment"}});
  expect_diagnoses("fused_gradient", {{"Store", "assumed alignment"}});
  expect_diagnoses("register_tile", {{"Load", "assumed alignment"}});
  if (!__builtin_cpu_supports("avx2")) {
    WARN("skipped the rest: this CPU has no four-lane target");
    return;
  }
  expect_diagnoses("simd_dot", {{"scalar, unrolled", "scalar code"},
                                {"array of four", "assumed four lanes"}});
  expect_diagnoses("accumulators", {{"scalar", "scalar code"},
                                    {"four", "assumed four lanes"}});
  expect_diagnoses("fused_gradient", {{"scalar", "scalar code"},
                                      {"four", "assumed four lanes"}});
  expect_diagnoses("register_tile",
                   {{"scalar", "no MulAdd"}, {"four", "assumed four lanes"}});
}
#endif

TEST_CASE("a wrong answer is shown on the smallest input that exposes it") {
  // With one example, dividing by m changes nothing: it takes two.
  const CheckResult checked = check_answer("cost", "no m");
  CHECK_THAT(checked.unwrapped,
             ContainsSubstring("x [[2.5], [2]] y [-3, 4] w [0.5] b 5 "));
  // The errors are 9.25 and 2, and (9.25² + 2²) / 4 = 22.390625.
  CHECK_THAT(checked.unwrapped,
             ContainsSubstring("expected 22.390625 actual 44.78125 "));
}
