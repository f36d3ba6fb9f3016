#include "kit/timing/measure.hpp"

#include <cstdlib>

#include "kit/timing/python.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "tests/support/catch.hpp"

namespace lanefit::kit {

TEST_CASE("each job gets its samples, each after its own set-up") {
  unsetenv("LANEFIT_MINIMAL_TIMING");
  char prepared = ' ';
  bool mixed_up = false;
  const auto job = [&](char name) {
    return Timed([&, name] { mixed_up = mixed_up || prepared != name; },
                 [&, name] { prepared = name; });
  };
  const auto timings = time_each({job('a'), job('b')}, {.seconds = 0.002,
                                                        .min_samples = 4,
                                                        .max_samples = 4,
                                                        .retry_seconds = 0});
  CHECK_FALSE(mixed_up);
  REQUIRE(timings.size() == 2);
  for (const Timing& timing : timings) {
    CHECK(timing.samples.size() == 4);
  }
}

TEST_CASE("a job asks for several threads only if its set-up does") {
  setenv("LANEFIT_MINIMAL_TIMING", "1", 1);
  set_threads(2);
  const int available = threads();  // 1 without OpenMP
  const auto timings =
      time_each({[] {}, {[] {}, [] {}}, {[] {}, [] { set_threads(2); }}});
  CHECK(timings[0].threads == 1);
  CHECK(timings[1].threads == 1);
  CHECK(timings[2].threads == available);
  set_threads(0);
}

TEST_CASE("minimal timing calls a job once") {
  setenv("LANEFIT_MINIMAL_TIMING", "1", 1);
  int calls = 0;
  CHECK(time_one([&] { return ++calls; }).samples.size() == 1);
  CHECK(calls == 1);
}

TEST_CASE("the ten million numbers are NumPy's") {
  const Matrix numbers = numpy_vectors();
  CHECK_THAT(numbers(0, 0), WithinAbs(0.417022005, 1e-9));
  CHECK_THAT(numbers(1, 0), WithinAbs(0.49884527, 1e-8));
  CHECK_THAT(plain::dot(numbers.row(0), numbers.row(1)),
             WithinAbs(2501072.5817, 1e-4));
}

TEST_CASE("Python sums the same numbers, and a missing one is no error") {
  if (find_python()) {
    const Matrix numbers = numpy_vectors(1000);
    const double expected = plain::dot(numbers.row(0), numbers.row(1));
    const PythonDot dot = time_python_dot(1, 1000).value_or(PythonDot{});
    CHECK_THAT(dot.loop_answer, WithinRel(expected, 1e-13));
    CHECK_THAT(dot.numpy_answer, WithinRel(expected, 1e-13));
  } else {
    WARN("skipped in part: there is no Python with NumPy");
  }
  setenv("LANEFIT_PYTHON", "/no/such/python", 1);
  CHECK_FALSE(time_python_dot(1, 1000).has_value());
  unsetenv("LANEFIT_PYTHON");
}

}  // namespace lanefit::kit
