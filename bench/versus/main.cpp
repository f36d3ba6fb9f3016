// `./learn bench`. jobs/ defines what is timed, workers/ holds each library's
// implementation, user_kernels/ compiles the files of --with, suite/ runs the
// benchmarks, and report/ presents the results.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "jobs/common/job.hpp"
#include "kit/program/command_line.hpp"
#include "kit/program/process.hpp"
#include "kit/timing/measure.hpp"
#include "lanefit/machine.hpp"
#include "report/json.hpp"
#include "report/report.hpp"
#include "suite/run.hpp"
#include "user_kernels/compile.hpp"

namespace lanefit::bench {
namespace {

struct Options {
  std::vector<std::string> jobs;
  std::vector<std::string> shapes;
  std::vector<std::string> kernel_files;
  std::size_t seed = 1;
  std::size_t threads = 0;
  std::string simd;
  std::string baseline_file;
  std::string output;
  bool quick = false;
  bool smoke = false;
  bool plain = false;
};

void declare_options(Options& options, kit::CommandLine& line) {
  line.add_list("JOB", options.jobs,
                "Any of " + format_job_names() + "; all by default");
  line.add_flag("--quick", options.quick,
                "Fewer shapes and samples: under a minute");
  line.add_flag("--smoke", options.smoke,
                "Only verify each answer, on small shapes");
  line.add_comma_list("--shape", options.shapes,
                      "Time these instead, such as 20000x8");
  line.add_variadic("--with", "FILE", options.kernel_files,
                    "Benchmark your own .cpp files on dot or gradient");
  line.add_count("--seed", options.seed, 0, 4'294'967'295,
                 "Draws other shapes and data");
  line.add_string("--compare", options.baseline_file,
                  "An earlier bench.json: show what changed");
  line.add_string("--output", options.output, "The directory for the report");
  line.add_count("--threads", options.threads, 1, max_threads,
                 "How many count as all cores");
  line.add_string("--simd", options.simd, "The SIMD target for `lanefit`");
  line.add_flag("--plain", options.plain, "Print ASCII only");
  line.set_footer(
      "Google Benchmark's flags pass through, such as\n"
      "--benchmark_filter='/(lanefit|openblas)/' and "
      "--benchmark_list_tests.\n"
      "LANEFIT_PYTHON chooses the Python, and LANEFIT_OPENBLAS the file of\n"
      "the OpenBLAS library.");
}

std::vector<const Job*> choose_jobs(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    find_job(name);  // throws for an unknown name
  }
  std::vector<const Job*> jobs;
  for (const Job& job : get_all_jobs()) {
    if (names.empty() ||
        std::count(names.begin(), names.end(), job.name) > 0) {
      jobs.push_back(&job);
    }
  }
  return jobs;
}

RunConfig make_run_config(const Options& options) {
  RunConfig config{.seed = options.seed};
  if (options.quick) config.mode = RunMode::quick;
  if (options.smoke || kit::minimal_timing()) config.mode = RunMode::smoke;
  for (const std::string& name : options.shapes) {
    config.custom_shapes.push_back(parse_shape(name));
  }
  return config;
}

std::string describe_run(const RunConfig& config) {
  const char* mode = config.mode == RunMode::full ? "full" : "quick";
  if (config.mode == RunMode::smoke) {
    mode = "smoke test, whose times are of one cold call";
  }
  return fmt::format("{}, seed {}", mode, config.seed);
}

// Called first, so that a bad `path` is rejected before the long run.
void create_output_directory(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error || access(path.c_str(), W_OK) != 0) {
    throw std::invalid_argument(fmt::format(
        "cannot write the report in \"{}\"; choose a directory with --output",
        path));
  }
}

int run_suite(const Options& options, GoogleFlags& flags) {
  flags.parse_flags();
  set_threads(static_cast<int>(options.threads));
  if (!options.simd.empty()) set_simd_target(options.simd);
  const RunConfig config = make_run_config(options);
  Report report{.jobs = choose_jobs(options.jobs)};
  // Load it first: this run may overwrite that file.
  if (!options.baseline_file.empty())
    report.before = load_results(options.baseline_file);
  report.output_directory = options.output.empty()
                                ? kit::get_default_output_directory("report")
                                : options.output;
  create_output_directory(report.output_directory);

  Results& results = report.results;
  results.machine.emplace_back("Run", describe_run(config));
  describe_machine(results);
  const std::vector<UserKernel> user_kernels =
      compile_user_kernels(options.kernel_files, report.jobs);
  for (const UserKernel& kernel : user_kernels) {
    report.user_kernels.push_back(kernel.implementation.name);
  }
  std::vector<Case> cases =
      plan_cases(report.jobs, user_kernels, config, results);
  if (cases.empty()) {
    throw std::invalid_argument("nothing can run; " + results.skipped.back());
  }
  std::erase_if(cases, [&](const Case& each) {
    return !flags.matches_filter(each.measurement.name());
  });
  if (cases.empty()) {
    throw std::invalid_argument(
        "nothing matches the filter; --benchmark_list_tests lists the names");
  }
  if (flags.get_value("list_tests").value_or("false") != "false") {
    for (const Case& each : cases) {
      fmt::print("{}\n", each.measurement.name());
    }
    return 0;
  }
  run_cases(std::move(cases), config, flags, results);

  save_report(report);
  flags.write_results(results);
  if (!flags.get_value("format")) {
    kit::Document page(kit::page::make_terminal_renderer(
        kit::page::get_terminal_style(options.plain)));
    write_report(report, Length::brief, page);
  }
  return results.failures.empty() ? 0 : 1;
}

}  // namespace
}  // namespace lanefit::bench

int main(int argc, char** argv) {
  using namespace lanefit::bench;
  std::vector<char*> arguments(argv, argv + argc);
  GoogleFlags flags(arguments);
  Options options;
  lanefit::kit::CommandLine line(
      "lanefit bench", "Times lanefit and its peers on this machine.");
  declare_options(options, line);
  return line.run(static_cast<int>(arguments.size()), arguments.data(),
                  [&] { return run_suite(options, flags); });
}
