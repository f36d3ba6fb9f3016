#include "kit/page/live_figure.hpp"

#include "tests/support/catch.hpp"

using namespace lanefit::kit;

namespace {

const LiveFigure echo("k", {1, 2, 4}, [](double k) {
  return Snapshot{.sentence = std::to_string(static_cast<int>(k))};
});

}  // namespace

TEST_CASE("stops are the numbers that a reader would type") {
  CHECK(linear_stops(-0.1, 0.3, 0.1) == Stops{-0.1, 0, 0.1, 0.2, 0.3});
  CHECK(log_stops(0.01, 0.5, 2) == Stops{0.01, 0.032, 0.1, 0.5});
  CHECK(log_stops(1, 10, 40, 1) == linear_stops(1, 10, 1));
  CHECK(merge_stops({1, 3}, {2, 3}) == Stops{1, 2, 3});
}

TEST_CASE("a slider stops at its start too") {
  CHECK(echo.make_slider(3).stops == Stops{1, 2, 3, 4});
  CHECK(echo.make_slider(3).position == 2);
  CHECK(echo.make_slider(1).stops == Stops{1, 2, 4});
}

TEST_CASE("a live figure is found by its number") {
  CHECK(LiveFigure::find_by_number(echo.number()).at(4).sentence == "4");
}
