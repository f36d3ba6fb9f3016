#include "jobs/common/job.hpp"

#include <cmath>
#include <stdexcept>

#include "suite/worker.hpp"
#include "tests/support/catch.hpp"

namespace lanefit::bench {

TEST_CASE(
    "every verifier accepts the correct answer and rejects a perturbed one") {
  for (const Job& job : get_all_jobs()) {
    // This job starts processes; the smoke test covers it.
    if (job.name == "fit") continue;
    const Shape shape = job.shapes({.mode = RunMode::smoke}).at(0);
    const FileDescriptor file = create_temporary_file();
    job.write_data(file.number(), shape, 5);
    for (const Implementation& implementation : job.implementations(shape)) {
      if (implementation.prepare == nullptr) continue;
      INFO(job.name << '/' << implementation.name);
      const Inputs inputs({.shape = shape,
                           .file = file.number(),
                           .parameters = implementation.parameters});
      const Verifier is_correct =
          (implementation.reference ? implementation.reference
                                    : job.reference)(inputs);
      Answer answer = implementation.prepare(inputs).run_once([] {});
      CHECK(is_correct(answer));
      // Stochastic descent only has to reach a target cost.
      answer.back() += job.name == "sgd" ? 0.2 : 1e-6;
      CHECK_FALSE(is_correct(answer));
      answer.back() = NAN;
      CHECK_FALSE(is_correct(answer));
      CHECK_FALSE(is_correct({}));
    }
  }
}

TEST_CASE("the arithmetic ceiling is verified, and is scaled to the job") {
  const Implementation peak = make_compute_ceiling(1e9);
  const Inputs inputs({.threads = 2}, true);
  Answer answer = peak.prepare(inputs).run_once([] {});
  CHECK(peak.reference(inputs)(answer));
  answer.back() = 0;
  CHECK_FALSE(peak.reference(inputs)(answer));
  CHECK(make_compute_ceiling(2e9).scale == 2 * peak.scale);
}

TEST_CASE("inputs start on a cache line, or 8 bytes into one") {
  for (const bool unaligned : {false, true}) {
    const Shape shape = parse_shape(unaligned ? "11x3u" : "11x3");
    const FileDescriptor file = create_temporary_file();
    write_random_data(file.number(), shape, 1);
    const Inputs in(
        parse_task(serialize_task({.shape = shape, .file = file.number()})));
    for (const double* start : {in.x.data, in.y.data()}) {
      CHECK(reinterpret_cast<std::uintptr_t>(start) % 64 ==
            (unaligned ? 8 : 0));
    }
  }
}

TEST_CASE("the seed draws the last shapes, and their names can be parsed") {
  const auto draw_last_shape = [](std::size_t seed) {
    return list_matrix_shapes({.seed = seed}).back();
  };
  CHECK(draw_last_shape(1).name == draw_last_shape(1).name);
  CHECK(draw_last_shape(1).name != draw_last_shape(2).name);
  for (std::size_t seed = 0; seed < 50; ++seed) {
    const Shape shape = parse_shape(draw_last_shape(seed).name);
    CHECK(shape.rows == draw_last_shape(seed).rows);
    CHECK((shape.unaligned && shape.cols % 2 == 1 && shape.cols <= 40));
  }
  for (const char* name :
       {"", "x", "4x", "1x4", "-3x4", "3x4x5", "1e9x1e9"}) {
    CHECK_THROWS_AS(parse_shape(name), std::invalid_argument);
  }
}

}  // namespace lanefit::bench
