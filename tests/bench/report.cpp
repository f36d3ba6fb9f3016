#include <stdexcept>

#include "report/json.hpp"
#include "report/tables.hpp"
#include "tests/support/catch.hpp"

namespace lanefit::bench {

using Cells = std::vector<std::string>;

// A measurement of the job "cost". Eigen represents any single-threaded peer.
Measurement make_measurement(const std::string& implementation,
                             double seconds, int threads = 1,
                             const std::string& shape = "100x4") {
  return {.job = "cost",
          .implementation = implementation,
          .shape = parse_shape(shape),
          .threads = threads,
          .threaded = implementation != "eigen",
          .peer = implementation == "eigen" || implementation == "openblas",
          .bytes = 4000,
          .timing = kit::summarize_samples({seconds, seconds, seconds})};
}

TEST_CASE("the ratio table compares with the best peer, and marks a loss") {
  Results results{
      .measurements = {
          make_measurement("lanefit", 4), make_measurement("lanefit", 1, 2),
          make_measurement("openblas", 3),
          make_measurement("openblas", 1.5, 2), make_measurement("eigen", 2),
          make_measurement("loop", 0.1), make_measurement("ceiling", 1),
          make_measurement("ceiling", 0.9, 2)}};
  results.measurements[3].timing.spread = 0.2;
  const kit::Table table = make_ratio_table(results, "cost");
  REQUIRE(table.rows.size() == 2);
  CHECK(table.rows[0] == Cells{"100x4", "1", "4.00 s ±0%", "eigen", "0.50×",
                               "25%", "**loss**"});
  CHECK(table.rows[1] == Cells{"100x4", "2", "1.00 s ±0%", "openblas",
                               "1.50×", "90%", "noisy"});

  results.measurements[0].timing.busy = true;
  results.measurements[1].timing.cores = 1.01;
  const kit::Table busy_table = make_ratio_table(results, "cost");
  CHECK(busy_table.rows[0] ==
        Cells{"100x4", "1", "4.00 s ±0%", "eigen", "?", "?", "busy"});
  CHECK(busy_table.rows[1][1] == "2, used 1");
}

TEST_CASE("the slower of memory and arithmetic is the ceiling") {
  for (const auto& [peak, efficiency] :
       {std::pair(0.5, "25%"), std::pair(2.0, "50%")}) {
    const Results results{.measurements = {make_measurement("lanefit", 4),
                                           make_measurement("ceiling", 1),
                                           make_measurement("peak", peak)}};
    CHECK(make_ratio_table(results, "cost").rows.at(0).back() == efficiency);
  }
}

TEST_CASE("ratios are aggregated, charted and listed over several shapes") {
  Results results;
  for (const auto& [shape, seconds] :
       {std::pair("9x1", 0.5), std::pair("9x2", 8.0),
        std::pair("9x3", 2.0)}) {
    results.measurements.push_back(make_measurement("lanefit", 1, 1, shape));
    results.measurements.push_back(
        make_measurement("eigen", seconds, 1, shape));
  }
  CHECK(make_peer_table(results).rows ==
        std::vector<Cells>{{"cost/eigen", "1", "3", "2.00×", "0.50×"}});
  const auto bars = make_ratio_chart(results, "cost").bars;
  REQUIRE(bars.size() == 3);
  CHECK(bars[1].value == 1);
  CHECK(bars[2].value == -1);  // a loss points the other way
  const Job job{.name = "cost", .headline_shape = "9x2"};
  CHECK(make_summary_table({.jobs = {&job}, .results = results}).rows ==
        std::vector<Cells>{{"cost", "9x2", "8.00×", "eigen"}});
  CHECK(make_timing_table(results, job, "").rows.size() == 6);
  const kit::Table timings = make_timing_table(results, job, "9x2");
  REQUIRE(timings.rows.size() == 2);
  CHECK(timings.rows[1].front() == "eigen");
  CHECK(timings.rows[1].back() == "8.00×");
}

TEST_CASE("a slower or a busy machine is no change in the code") {
  const auto make_results = [](double lanefit_seconds,
                               double control_seconds) {
    return Results{
        .measurements = {make_measurement("lanefit", lanefit_seconds),
                         make_measurement("eigen", control_seconds),
                         make_measurement("openblas", control_seconds),
                         make_measurement("ceiling", control_seconds)}};
  };
  CHECK(find_changes(make_results(1, 1), make_results(2, 2)).due_to_machine ==
        4);
  CHECK(find_changes(make_results(1, 1), make_results(2, 1))
            .beyond_noise.size() == 1);
  CHECK(find_changes(make_results(1, 1), make_results(4, 2))
            .beyond_noise.size() == 1);
  Results other = make_results(2, 2);
  other.machine = {{"CPU", "another"}};
  CHECK(find_changes(make_results(1, 1), other).beyond_noise.size() == 4);
  other.measurements[0].timing.busy = true;
  CHECK(find_changes(make_results(1, 1), other).unreliable == 1);
}

TEST_CASE("peers that differ between two runs widen the margin") {
  Results before, now;
  for (const char* shape : {"9x1", "9x2", "9x3"}) {
    before.measurements.push_back(make_measurement("eigen", 1, 1, shape));
    now.measurements.push_back(make_measurement("eigen", 1.5, 1, shape));
  }
  for (const auto& [shape, seconds] :
       {std::pair("9x4", 1.3), std::pair("9x5", 2.0)}) {
    before.measurements.push_back(make_measurement("lanefit", 1, 1, shape));
    now.measurements.push_back(
        make_measurement("lanefit", seconds, 1, shape));
  }
  const Changes changes = find_changes(before, now);
  CHECK(changes.margin == 0.5);
  REQUIRE(changes.beyond_noise.size() == 1);
  CHECK(changes.beyond_noise[0].name == "cost/lanefit/9x5/threads:1");
}

TEST_CASE("a comparison lists what changed beyond the noise, worst first") {
  Results before{.measurements = {make_measurement("a", 2),
                                  make_measurement("b", 1),
                                  make_measurement("steady", 1),
                                  make_measurement("noisy", 1),
                                  make_measurement("gone", 1)}};
  before.measurements[3].timing.spread = 0.2;
  const Results now{.measurements = {make_measurement("a", 1),
                                     make_measurement("b", 3),
                                     make_measurement("steady", 1.08),
                                     make_measurement("noisy", 1.15),
                                     make_measurement("gone", 1, 2)}};
  const Changes changes = find_changes(before, now);
  CHECK(changes.within_noise == 1);
  CHECK(changes.unreliable == 1);  // too noisy to rule a change out
  CHECK(changes.only_before == 1);
  CHECK(changes.only_now == 1);
  CHECK(make_change_table(changes).rows ==
        std::vector<Cells>{{"cost/b/100x4/threads:1", "1.00 s ±0%",
                            "3.00 s ±0%", "3.00× **slower**"},
                           {"cost/a/100x4/threads:1", "2.00 s ±0%",
                            "1.00 s ±0%", "2.00× faster"}});
}

TEST_CASE("a comparison shows how the machines differ, as plain text") {
  const Results before{.machine = {{"CPU", "**old**"}, {"Build", "same"}}};
  const Results now{.machine = {{"CPU", "new"}, {"Build", "same"}}};
  CHECK(make_machine_table({.results = now, .before = before}).rows ==
        std::vector<Cells>{{"CPU", "new", kit::escape_markup("**old**")},
                           {"Build", "same", ""}});
}

TEST_CASE("the context, names and timings round-trip through bench.json") {
  Results results{
      .machine = {{"CPU", "a \"quoted\" name"}, {"Caches", "none"}},
      .date = "2026-01-02T03:04:05Z",
      .commit = "abc1234",
      .load = {0.5, 0.25, 0},
      .measurements = {make_measurement("eigen", 1),
                       make_measurement("lanefit", 1, 2)},
      .skipped = {"NumPy", "pandas"}};
  results.measurements[0].timing = kit::summarize_samples({1e-9, 3e-9, 7e-9});
  results.measurements[1].timing.cores = 1.5;
  results.measurements[1].timing.busy = true;
  CHECK(
      extract_numbers(serialize_results(results), {"/benchmarks/1/cpu_time"})
          .at(0) == 1.5e9);
  const Results read = parse_results(serialize_results(results));
  CHECK(read.machine == results.machine);
  CHECK(read.measurements.at(0).timing.seconds == 3e-9);
  CHECK(read.date == results.date);
  CHECK(read.commit == results.commit);
  CHECK(read.load == results.load);
  for (std::size_t k = 0;
       const Measurement& expected : results.measurements) {
    const Measurement& actual = read.measurements.at(k++);
    CHECK(actual.name() == expected.name());
    CHECK(actual.timing.samples == expected.timing.samples);
    CHECK(actual.timing.cores == expected.timing.cores);
    CHECK(actual.timing.busy == expected.timing.busy);
  }
}

TEST_CASE("text that is not a report is rejected") {
  const std::string report =
      serialize_results({.measurements = {make_measurement("loop", 1)}});
  for (const std::string& text :
       Cells{"", "[]", "7", "a,b\n1,2\n",
             R"({"context": {}, "benchmarks": []})",
             report.substr(0, report.size() / 2),
             serialize_results(
                 {.measurements = {make_measurement("loop", -1)}})}) {
    CHECK_THROWS_AS(parse_results(text), std::invalid_argument);
  }
}

}  // namespace lanefit::bench
