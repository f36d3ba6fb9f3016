#include "suite/plan.hpp"

#include <fmt/format.h>

#include <set>

#include "kit/program/process.hpp"
#include "kit/timing/format.hpp"
#include "lanefit/machine.hpp"

namespace lanefit::bench {
namespace {

// The suite and a worker each hold the inputs, and an answer can be as large.
constexpr double peak_copy_count = 7;

void add_cases(const Job& job, const Shape& shape,
               const Implementation& implementation, const Command& program,
               int max_threads, std::vector<Case>& cases) {
  const int min_threads =
      implementation.threads == Threads::all ? max_threads : 1;
  if (implementation.threads == Threads::one) max_threads = 1;
  for (const int thread_count : std::set{min_threads, max_threads}) {
    cases.push_back(
        {.job = &job,
         .implementation = implementation,
         .program = program,
         .measurement = {.job = job.name,
                         .implementation = implementation.name,
                         .shape = shape,
                         .threads = thread_count,
                         .threaded = implementation.threads != Threads::one,
                         .peer = implementation.peer,
                         .bytes = job.bytes(shape),
                         .scale = implementation.scale}});
  }
}

bool is_user_kernel_baseline(const Implementation& implementation) {
  return implementation.name == lanefit_name ||
         implementation.name == ceiling_name ||
         implementation.name.starts_with("openblas");
}

}  // namespace

std::vector<Case> plan_cases(const std::vector<const Job*>& jobs,
                             const std::vector<UserKernel>& user_kernels,
                             const RunConfig& config, Results& results) {
  LibraryFinder libraries(results);
  std::vector<std::string>& skipped = results.skipped;
  std::vector<Case> cases;
  for (const Job* job : jobs) {
    const std::vector<Shape> shapes = job->shapes(config);
    if (shapes.empty())
      skipped.push_back(job->name + ": it supports none of the shapes");
    for (const Shape& shape : shapes) {
      const double required_bytes = peak_copy_count * shape.count_bytes();
      if (required_bytes > static_cast<double>(kit::get_usable_memory())) {
        skipped.push_back(fmt::format("{} on {}: it could need {} of memory",
                                      job->name, shape.name,
                                      kit::format_bytes(required_bytes)));
        continue;
      }
      const bool is_quick = config.mode == RunMode::quick;
      const bool is_headline =
          shape.name == job->headline_shape || !config.custom_shapes.empty();
      for (const UserKernel& kernel : user_kernels) {
        if (kernel.whole_vectors_only && shape.rows % simd_lanes() != 0) {
          skipped.push_back(fmt::format(
              "{} on {}: it calls itself 10_simd_dot.cpp, which has no tail",
              kernel.implementation.name, shape.name));
          continue;
        }
        add_cases(*job, shape, kernel.implementation, kernel.program, 1,
                  cases);
        cases.back().is_user_kernel = true;
      }
      for (const Implementation& implementation :
           job->implementations(shape)) {
        if (!user_kernels.empty() && !is_user_kernel_baseline(implementation))
          continue;
        if (implementation.headline_only && is_quick && !is_headline)
          continue;
        const bool one_thread_only =
            !user_kernels.empty() ||
            (implementation.headline_only && (is_quick || !is_headline));
        const Command worker = libraries.find_worker(implementation);
        if (worker.empty()) continue;
        add_cases(*job, shape, implementation, worker,
                  one_thread_only ? 1 : threads(), cases);
      }
    }
  }
  return cases;
}

}  // namespace lanefit::bench
