#include "suite/environment.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <cstdlib>
#include <ctime>

#include "kit/program/process.hpp"
#include "kit/timing/hardware.hpp"
#include "lanefit/machine.hpp"
#include "suite/worker.hpp"

namespace lanefit::bench {
namespace {

std::string get_worker_path(const std::string& file) {
  return kit::get_executable_directory() + "/workers/" + file;
}

// An installed copy's checkout may be missing, or at another commit.
std::string find_commit() {
  if (kit::is_build_tree(kit::get_executable_directory() + "/..")) {
    const kit::ProcessResult git = kit::run_process(
        {"git", "-C", LANEFIT_SOURCE, "describe", "--always", "--dirty"},
        {.out = kit::Stream::capture, .err = kit::Stream::discard});
    if (git.status == 0) return get_last_line(git.output);
  }
  return "version " LANEFIT_VERSION;
}

}  // namespace

void describe_machine(Results& results) {
  results.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
  results.commit = find_commit();
  results.load.resize(3);
  if (getloadavg(results.load.data(), 3) != 3) results.load.clear();
  const kit::Hardware& hardware = kit::hardware();
  std::string targets;
  for (const std::string& target : simd_targets()) {
    targets += targets.empty() ? "" : ", ";
    targets += target == simd_target() ? target + " (in use)" : target;
  }
  results.machine.insert(results.machine.end(),
                         {{"CPU", fmt::format("{}, {} logical cores",
                                              hardware.cpu, hardware.cores)},
                          {"Caches", kit::describe_caches(hardware.caches)},
                          {"SIMD targets", targets},
                          {"Build", LANEFIT_BUILD}});
  // It overrides OpenBLAS's choice of kernel, so the report records it.
  if (const char* kernel = std::getenv("OPENBLAS_CORETYPE")) {
    results.machine.emplace_back("OPENBLAS_CORETYPE", kernel);
  }
}

Command LibraryFinder::probe_library(const Library& library) {
  const std::string name(library.name);
  if (library.worker.empty() && !python_) {
    results_.skipped.push_back(
        name +
        ": no Python with NumPy was found; LANEFIT_PYTHON can name one");
    return {};
  }
  // -B leaves no compiled files beside the scripts.
  Command worker =
      library.worker.empty()
          ? Command{python_.value_or(""), "-B", get_worker_path("serve.py")}
          : Command{get_worker_path(std::string(library.worker))};
  Command query = worker;
  query.insert(query.end(), {"--describe", name});
  const kit::ProcessResult result = kit::run_process(
      query, {.out = kit::Stream::capture, .err = kit::Stream::capture});
  if (result.status != 0) {
    results_.skipped.push_back(name + ": " + describe_failure(result));
    return {};
  }
  results_.machine.emplace_back(name, get_last_line(result.output));
  return worker;
}

Command LibraryFinder::find_worker(const Implementation& implementation) {
  for (const Library& library : implementation.dependencies) {
    if (!workers_.contains(library.name))
      workers_[library.name] = probe_library(library);
    if (workers_[library.name].empty()) return {};
  }
  return implementation.prepare != nullptr
             ? Command{get_worker_path("lanefit"), simd_target()}
             : workers_[implementation.dependencies.at(0).name];
}

}  // namespace lanefit::bench
