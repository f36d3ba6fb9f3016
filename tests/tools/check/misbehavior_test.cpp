#include <utility>

#include "tests/tools/check/checker.hpp"

TEST_CASE("code that misbehaves is explained, and never passes") {
  const std::pair<const char*, const char*> cases[] = {
      {"throws", "It says: no **luck**"},
      {"exits", "ended the program"},
      {"exits late", "ended the program"},
      {"aborts", "aborted"},
      {"recurses", "ran out of stack"},
      {"indexes an empty vector", "was that given a size?"},
      {"uses a dangling reference", "since been destroyed"},
      {"uninitialized sum", "never initialized"},
      {"reads too far", "read outside an array"},
      {"loops", "never finished"},
      {"prints forever", "printed too much"},
      {"allocates forever", "ran out of memory"}};
  for (const auto& misbehavior : cases) {
    const CheckResult checked = check_answer("prediction", misbehavior.first);
    INFO(misbehavior.first);
    CHECK(checked.status == 1);
    CHECK_THAT(checked.unwrapped, ContainsSubstring(misbehavior.second));
    CHECK(checked.parse_mistakes().empty());
    CHECK_THAT(checked.unwrapped, !ContainsSubstring("Sanitizer"));
    CHECK(checked.output.size() < 4000);
  }
}

TEST_CASE("output is shown for the failing input only, as plain text") {
  const CheckResult checked =
      check_answer("prediction", "prints and forgets b");
  CHECK(checked.status == 1);
  CHECK_THAT(checked.output, ContainsSubstring("n=1"));
  CHECK_THAT(checked.output, !ContainsSubstring("n=2"));
  CHECK_THAT(checked.output, !ContainsSubstring("\x1b"));
}

TEST_CASE("a vector load past the end fails even when the sum is right") {
  CHECK_THAT(check_answer("simd_tail", "whole vector").unwrapped,
             ContainsSubstring("read outside an array"));
}

TEST_CASE("an overread with a correct result shows no expected value") {
  const CheckResult checked = check_answer("prediction", "reads too far");
  CHECK_THAT(checked.unwrapped, ContainsSubstring("only by luck"));
  CHECK_THAT(checked.unwrapped, !ContainsSubstring("expected"));
}
