// Runs the kernels that are written in jobs/. The first argument is a SIMD
// target.
#include <stdexcept>

#include "jobs/common/job.hpp"
#include "lanefit/machine.hpp"
#include "workers/serve.hpp"

namespace lanefit::bench {
namespace {

void run_task(int socket, const Task& task) {
  set_threads(task.threads);
  const Job& job = find_job(task.job);
  const Inputs inputs(task, job.text_input);
  for (const Implementation& implementation :
       job.implementations(task.shape)) {
    if (implementation.name == task.implementation) {
      serve_requests(socket, implementation.prepare(inputs));
      return;
    }
  }
  throw std::invalid_argument("no implementation " + task.implementation);
}

}  // namespace
}  // namespace lanefit::bench

int main(int argc, char** argv) {
  const int first = argc > 2 ? 2 : argc;
  return lanefit::bench::run_worker(
      {argv + first, argv + argc}, lanefit::simd_target,
      [&](int socket, const lanefit::bench::Task& task) {
        lanefit::set_simd_target(argv[1]);
        lanefit::bench::run_task(socket, task);
      });
}
