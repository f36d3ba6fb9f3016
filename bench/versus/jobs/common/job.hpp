// A job is one operation, the implementations that are timed on it, and the
// reference that verifies their answers. jobs/NAME.cpp defines it as
// NAME_job(), and jobs/NAME.py holds its Python peers. To add one, copy
// cost.cpp and cost.py.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/common/shapes.hpp"
#include "report/results.hpp"
#include "workers/kernel.hpp"

namespace lanefit::bench {

// Returns whether `answer` is correct. Constructing one may be slow, so the
// suite caches it for each shape and set of parameters.
using Verifier = std::function<bool(Values answer)>;
using Reference = Verifier (*)(const Inputs&);

// Accepts differences of up to `tolerance` times the largest value expected.
Verifier make_tolerance_verifier(Answer expected, double tolerance = 1e-9);

// Accepts the sum of all values in `a` and `b`, which a ceiling returns.
Verifier make_sum_verifier(Values a, Values b = {});

// A dependency that must be installed for an implementation to run.
struct Library {
  std::string_view name;
  // Its program in workers/. Without one, `name` is a Python package.
  std::string_view worker;
};

namespace library {
inline constexpr Library openblas{"OpenBLAS", "openblas"};
inline constexpr Library eigen{"Eigen", "eigen"};
inline constexpr Library compiler{"Fused loop", "compiler"};
inline constexpr Library numpy{"numpy"};
inline constexpr Library sklearn{"scikit-learn"};
}  // namespace library

enum class Threads { one, one_and_all, all };

struct Implementation {
  std::string name;
  // If null, the first of `dependencies` runs it: as the function `name` in
  // jobs/JOB.py, or as the kernel "JOB/name" of its worker.
  Prepare prepare = nullptr;
  std::vector<Library> dependencies;
  Threads threads = Threads::one;
  bool peer = false;
  // Slow to run and never the fastest peer. On shapes other than the job's
  // headline shape, a full run times it on one thread only, and a quick run
  // omits it.
  bool headline_only = false;
  Reference reference = nullptr;  // the job's, unless given
  std::vector<double> parameters;
  double scale = 1.0;  // it does 1/scale of the job; its time is scaled up
};

// The implementations that most jobs have.
Implementation make_lanefit_implementation(Prepare prepare);
Implementation make_loop_implementation(Prepare prepare);
Implementation peer(std::string name, Library library, Threads threads);
Implementation make_ceiling(Prepare prepare, Reference reference);
Implementation make_read_ceiling();  // reads x and y once
// Appends OpenBLAS, Eigen and NumPy.
std::vector<Implementation> add_blas_peers(
    std::vector<Implementation> implementations);

// For a job that may be compute-bound: the time of `multiply_adds` FMAs at
// the cores' peak throughput. The report uses the slower of the two ceilings.
Implementation make_compute_ceiling(double multiply_adds);

double count_input_bytes(const Shape& shape);

// Features of mean 0 and variance 1, and y from a random model plus noise.
void write_random_data(int file, const Shape& shape, std::uint64_t seed);

// Lesson 04's two vectors. `seed` is ignored.
void write_numpy_vectors(int file, const Shape& shape, std::uint64_t seed);

struct Job {
  std::string name;         // get_all_jobs fills this in
  std::string description;  // for the report, with any caveats
  std::vector<Shape> (*shapes)(const RunConfig&) = list_matrix_shapes;
  void (*write_data)(int file, const Shape&,
                     std::uint64_t seed) = write_random_data;
  bool text_input = false;  // `write_data` writes text, not doubles
  double (*bytes)(const Shape&) = count_input_bytes;
  std::vector<Implementation> (*implementations)(const Shape&) = nullptr;
  Reference reference = nullptr;
  std::string headline_shape = "1000000x16";  // for the report's summary
  bool report_memory = false;
};

const std::vector<Job>& get_all_jobs();  // in the order that they run
std::string format_job_names();          // "dot, dot_f32, …"

// Throws std::invalid_argument with the valid names.
const Job& find_job(const std::string& name);

}  // namespace lanefit::bench
