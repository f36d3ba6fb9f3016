#include "suite/group.hpp"

#include <algorithm>
#include <chrono>
#include <list>
#include <map>
#include <thread>

#include "kit/program/process.hpp"
#include "kit/timing/sampler.hpp"
#include "suite/worker.hpp"

namespace lanefit::bench {
namespace {

// In a call of this many seconds, the first call's page faults are
// negligible, so it counts as a sample.
constexpr double long_call_seconds = 0.5;

// On tiny data, the address of a process's stack can change a time
// severalfold. A new process for each sample shows that in the spread and
// keeps it out of the median. Python starts too slowly for this.
bool should_restart_worker(const Case& each) {
  return each.measurement.bytes < 32'000 &&
         std::ranges::none_of(
             each.implementation.dependencies,
             [](const Library& library) { return library.worker.empty(); });
}

// The input data of one job and shape, and its cached verifiers.
class Problem {
 public:
  Problem(const Job& job, const Shape& shape, std::uint64_t seed) {
    job.write_data(file_.number(), shape, seed);
    inputs_ = std::make_unique<Inputs>(
        Task{.job = job.name, .shape = shape, .file = file_.number()},
        job.text_input);
  }

  // Throws std::runtime_error if the worker's first answer is wrong.
  std::unique_ptr<Worker> start_verified_worker(const Case& each) {
    const Implementation& implementation = each.implementation;
    Task& task = inputs_->task;
    task.implementation = implementation.name;
    task.threads = each.measurement.threads;
    task.parameters = implementation.parameters;
    const Reference reference = implementation.reference != nullptr
                                    ? implementation.reference
                                    : each.job->reference;
    Verifier& is_correct = verifiers_[{reference, implementation.parameters}];
    if (!is_correct) is_correct = reference(*inputs_);

    auto worker = std::make_unique<Worker>(each.program, task);
    if (!is_correct(worker->receive_reply()))
      throw std::runtime_error("its answer is wrong");
    return worker;
  }

 private:
  FileDescriptor file_ = create_temporary_file();
  std::unique_ptr<Inputs> inputs_;
  std::map<std::pair<Reference, std::vector<double>>, Verifier> verifiers_;
};

// A case and its worker. After an error, which is recorded in `results`, its
// samples are placeholders that are never reported.
class CaseRunner {
 public:
  CaseRunner(const Case& each, Problem& problem, Results& results)
      : case_(each), problem_(problem), results_(results) {}

  bool has_failed() const { return has_failed_; }

  // Starts the worker, and decides how many calls make a sample.
  kit::SampledJob make_job(const SamplingOptions& sampling) {
    kit::SampledJob job{
        .time_calls =
            [this](std::int64_t count) {
              return run_step([&] { return worker_->time_calls(count); });
            },
        .threads = case_.measurement.threads};
    if (should_restart_worker(case_)) job.set_up = [this] { start_worker(); };
    const kit::TimeSample first_call = start_worker();
    if (sampling.only_verify ||
        (first_call.elapsed > long_call_seconds && sampling.calls <= 1)) {
      job.add_sample(first_call);
    } else if (sampling.calls > 0) {
      job.calls = sampling.calls;
      job.sample_seconds = job.time_calls(job.calls).elapsed;
    } else {
      job.calibrate_calls(first_call.elapsed, sampling.sample_seconds);
    }
    return job;
  }

  void record_timing(const kit::Timing& timing, std::int64_t calls) const {
    if (has_failed_) return;
    Measurement& result =
        results_.measurements.emplace_back(case_.measurement);
    result.timing = kit::scale_timing(timing, result.scale);
    result.calls = calls;
    result.peak_bytes = peak_bytes_;
  }

 private:
  kit::TimeSample start_worker() {
    return run_step([&] {
      worker_.reset();
      worker_ = problem_.start_verified_worker(case_);
      const std::vector<double> first_call = worker_->receive_reply();
      peak_bytes_ = first_call.at(2);
      return kit::TimeSample{first_call.at(0), first_call.at(1)};
    });
  }

  kit::TimeSample run_step(const std::function<kit::TimeSample()>& step) {
    const Measurement& measurement = case_.measurement;
    try {
      if (!has_failed_) return wait_for_idle_threads(step());
    } catch (const UnsupportedError& error) {
      // The cause is the same for every shape, so report it once.
      const std::string note = measurement.job + "/" +
                               measurement.implementation + ": " +
                               error.what();
      if (std::ranges::count(results_.skipped, note) == 0)
        results_.skipped.push_back(note);
    } catch (const std::exception& error) {
      results_.failures.push_back(measurement.name() + ": " + error.what());
    }
    has_failed_ = true;
    return {.elapsed = 1e6, .processor = 1e6 * measurement.threads};
  }

  // Threads spin for a while after their work, and would delay the next job.
  static kit::TimeSample wait_for_idle_threads(
      const kit::TimeSample& sample) {
    if (sample.elapsed > 1e-3 && sample.processor > 1.1 * sample.elapsed) {
      std::this_thread::sleep_for(std::chrono::milliseconds(6));
    }
    return sample;
  }

  const Case& case_;
  Problem& problem_;
  Results& results_;
  std::unique_ptr<Worker> worker_;
  double peak_bytes_ = 0.0;
  bool has_failed_ = false;
};

void measure_interleaved(std::span<const Case> cases, Problem& problem,
                         const SamplingOptions& sampling, Results& results) {
  std::list<CaseRunner> runners;
  std::vector<kit::SampledJob> jobs;
  for (const Case& each : cases) {
    jobs.push_back(
        runners.emplace_back(each, problem, results).make_job(sampling));
    if (!runners.back().has_failed()) continue;
    jobs.pop_back();
    runners.pop_back();
  }

  // A group is sampled further if it costs no more than two slow cases.
  const kit::Budget budget{.seconds = sampling.seconds,
                           .min_samples = sampling.min_samples,
                           .max_samples = sampling.max_samples,
                           .retry_seconds = 2 * sampling.seconds};
  const std::vector<kit::Timing> timings =
      sampling.only_verify ? kit::summarize_jobs(jobs)
                           : kit::measure_jobs(jobs, budget);
  for (std::size_t k = 0; const CaseRunner& runner : runners) {
    runner.record_timing(timings[k], jobs[k].calls);
    ++k;
  }
}

}  // namespace

void run_group(std::span<const Case> cases, std::uint64_t seed,
               const SamplingOptions& sampling, Results& results) {
  const Shape& shape = cases.front().measurement.shape;
  Problem problem(*cases.front().job, shape, seed);
  // Each worker holds a copy of the inputs, and Python also its packages. As
  // many run at once as fit in half of the memory.
  const double worker_bytes = 1.25 * shape.count_bytes() + 50e6;
  const auto max_workers = static_cast<std::size_t>(std::max(
      1.0, static_cast<double>(kit::get_usable_memory()) / 2 / worker_bytes));
  while (!cases.empty()) {
    const std::size_t worker_count = std::min(max_workers, cases.size());
    measure_interleaved(cases.first(worker_count), problem, sampling,
                        results);
    cases = cases.subspan(worker_count);
  }
}

}  // namespace lanefit::bench
