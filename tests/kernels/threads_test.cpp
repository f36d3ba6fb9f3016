#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <thread>

#include "runtime/blocks.hpp"
#include "runtime/cpu_quota.hpp"
#include "runtime/parallel.hpp"
#include "support.hpp"

namespace {

using namespace std::chrono_literals;

// Sets the thread count. The default `max_budget` disables the backoff.
struct ScopedThreadCount {
  explicit ScopedThreadCount(
      int count, ParallelBackoff::Clock::duration max_budget = 24h) {
    set_threads(count);
    get_parallel_backoff() = ParallelBackoff(max_budget);
  }
  ~ScopedThreadCount() {
    set_threads(0);
    get_parallel_backoff() = ParallelBackoff();
  }
};

std::size_t count_active_threads() {
  const Blocks blocks(16, Blocks::min_work);
  std::vector<std::thread::id> thread_ids(blocks.count());
  blocks.for_each_block([&](Block block) {
    thread_ids[block.index] = std::this_thread::get_id();
  });
  return std::set(thread_ids.begin(), thread_ids.end()).size();
}

// One number from each threaded function.
Doubles run_threaded_functions(const Problem& p) {
  const Gradient g = gradient(p.x, p.y, p.initial);
  const Scaler scaler = Scaler::fit(p.x, Scaling::z_score);
  const Descent run =
      descend(p.x, p.y, {.iterations = 5, .method = DescentMethod::reduced});
  const Uncertainty result = uncertainty(p.x, p.y);
  // The same numbers as wide data.
  const MatrixView wide{p.x.data, 30, p.x.values().size() / 30};
  Doubles all{g.db,
              g.cost,
              cost(p.x, p.y, p.initial),
              dot(p.storage, p.storage),
              result.robust.b.value(),
              ridge(p.x, p.y, 3).leave_one_out_rmse.value()};
  for (const Doubles& part :
       {g.dw, predict(p.x, p.initial), scaler.center, scaler.spread,
        run.costs, least_squares(p.x, p.y).model.w, result.errors,
        least_squares(wide, Values(p.y).first(30)).model.w}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

// read_cpu_quota on a file system that holds only these files.
int read_quota_from_files(const std::map<std::string, std::string>& files) {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() /
                        ("lanefit-quota-" + std::to_string(getpid()));
  for (const auto& [name, text] : files) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  const int quota = read_cpu_quota(root);
  fs::remove_all(root);
  return quota;
}

}  // namespace

TEST_CASE(
    "a container's CPU quota is read from either kind of control group") {
  const std::string groups = "proc/self/cgroup", top = "sys/fs/cgroup/";
  CHECK(read_quota_from_files({}) == max_threads);
  CHECK(read_quota_from_files(
            {{groups, "0::/\n"}, {top + "cpu.max", "max 100000\n"}}) ==
        max_threads);
  CHECK(read_quota_from_files(
            {{groups, "0::/\n"}, {top + "cpu.max", "150000 100000\n"}}) == 2);
  CHECK(read_quota_from_files(
            {{groups, "0::/pod/job\n"},
             {top + "pod/cpu.max", "20000 100000\n"},
             {top + "pod/job/cpu.max", "400000 100000\n"}}) == 1);
  // Version 1 names the host's group, but mounts it at the top.
  for (const std::string quota : {"300000", "-1"}) {
    CHECK(read_quota_from_files(
              {{groups, "3:cpuset:/other\n2:cpu,cpuacct:/docker/1f\n"},
               {top + "cpu/other/cpu.cfs_quota_us", "100000\n"},
               {top + "cpu/other/cpu.cfs_period_us", "100000\n"},
               {top + "cpu/cpu.cfs_quota_us", quota},
               {top + "cpu/cpu.cfs_period_us", "100000\n"}}) ==
          (quota == "-1" ? max_threads : 3));
  }
}

TEST_CASE("reduce merges the blocks' results in the requested order") {
  const auto format_merges = [](std::size_t block_count, MergeOrder order) {
    return Blocks(block_count, Blocks::min_work)
        .reduce([](Block block) { return std::to_string(block.index); },
                [](std::string& merged, const std::string& partial) {
                  merged = "(" + merged + partial + ")";
                },
                order);
  };
  CHECK(format_merges(1, MergeOrder::pairwise) == "0");
  CHECK(format_merges(4, MergeOrder::sequential) == "(((01)2)3)");
  CHECK(format_merges(8, MergeOrder::pairwise) == "(((01)(23))((45)(67)))");
}

TEST_CASE("the backoff lasts eight times the deficit, up to a second") {
  const auto now = ParallelBackoff::Clock::now();
  ParallelBackoff backoff(4ms);
  backoff.record_time_saved(1h, now);  // the budget is capped
  backoff.record_time_saved(-4ms, now);
  CHECK(backoff.should_parallelize(now));
  backoff.record_time_saved(-10ms, now);
  CHECK_FALSE(backoff.should_parallelize(now + 79ms));
  CHECK(backoff.should_parallelize(now + 80ms));
  backoff.record_time_saved(-1h, now);
  CHECK(backoff.should_parallelize(now + 1s));
}

#ifndef _OPENMP

TEST_CASE("without OpenMP, one thread does every block") {
  const ScopedThreadCount scoped_threads(5);
  CHECK(count_active_threads() == 1);
  const Problem p(100'000, 3);
  CHECK_THAT(run_threaded_functions(p)[1],
             WithinRel(plain::cost(p.x, p.y, p.initial), 1e-11));
}

#else

TEST_CASE("results have the same bits at 1, 2 and 5 threads") {
  for (const std::size_t n : {3, 11}) {
    const Problem p(300'000 / n, n);  // eight blocks
    for_each_target([&] {
      Doubles serial_results;
      for (const int count : {1, 2, 5}) {
        const ScopedThreadCount scoped_threads(count);
        const Doubles results = run_threaded_functions(p);
        if (count == 1) serial_results = results;
        CHECK(get_max_difference(results, serial_results) == 0);
        CHECK(count_active_threads() == static_cast<std::size_t>(count));
      }
    });
  }
}

TEST_CASE("a straggler triggers the backoff") {
  const ScopedThreadCount scoped_threads(2, 4ms);
  const auto caller = std::this_thread::get_id();
  const auto start = ParallelBackoff::Clock::now();
  REQUIRE(try_run_parallel(2, [&](std::size_t) {
    if (std::this_thread::get_id() != caller)
      std::this_thread::sleep_for(200ms);
  }));
  CHECK_FALSE(get_parallel_backoff().should_parallelize(start + 200ms));
}

TEST_CASE("during a backoff, the serial loop gives the same result") {
  const Problem p(100'000, 3);
  const ScopedThreadCount scoped_threads(5);
  const Doubles parallel_results = run_threaded_functions(p);
  get_parallel_backoff().record_time_saved(
      -48h, ParallelBackoff::Clock::now() + 24h);
  CHECK(count_active_threads() == 1);
  CHECK(get_max_difference(run_threaded_functions(p), parallel_results) == 0);
}

TEST_CASE("after a fork, parent and child both run in parallel") {
  const ScopedThreadCount scoped_threads(3);
  REQUIRE(count_active_threads() == 3);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);  // a hang must not outlive the test
    _exit(static_cast<int>(count_active_threads()));
  }
  CHECK(count_active_threads() == 3);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  REQUIRE(WIFEXITED(status));
  CHECK(WEXITSTATUS(status) == 3);
}

#ifdef __linux__  // where threads count as processes
TEST_CASE("when threads cannot be started, the caller does the work") {
  const Problem p(100'000, 3);
  const ScopedThreadCount scoped_threads(5);
  const Doubles parallel_results = run_threaded_functions(p);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    const rlimit one_process{1, 1};
    // The limit does not bind root.
    if ((getuid() == 0 && setuid(65534) != 0) ||
        setrlimit(RLIMIT_NPROC, &one_process) != 0)
      _exit(2);
    _exit(count_active_threads() == 1 &&
                  run_threaded_functions(p) == parallel_results
              ? 0
              : 1);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(status == 0);
}
#endif

#endif
