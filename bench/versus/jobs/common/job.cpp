#include "jobs/common/job.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lanefit/bandwidth.hpp"
#include "variants/fma_probe.hpp"
#include "workers/parallel.hpp"

namespace lanefit::bench {

// Values of opposite signs can cancel, so the tolerance is relative to the
// sum of their magnitudes.
Verifier make_sum_verifier(Values a, Values b) {
  double sum = 0.0;
  double magnitude = 0.0;
  for (const Values values : {a, b}) {
    for (const double value : values) {
      sum += value;
      magnitude += std::abs(value);
    }
  }
  return [=](Values answer) {
    return answer.size() == 1 &&
           std::abs(answer[0] - sum) <= 1e-11 * magnitude;
  };
}

Verifier make_tolerance_verifier(Answer expected, double tolerance) {
  double largest = 0.0;
  for (const double value : expected) {
    largest = std::max(largest, std::abs(value));
  }
  return [expected = std::move(expected),
          allowed = tolerance * largest](Values answer) {
    return std::equal(
        answer.begin(), answer.end(), expected.begin(), expected.end(),
        [=](double a, double b) { return std::abs(a - b) <= allowed; });
  };
}

Implementation make_lanefit_implementation(Prepare prepare) {
  return {.name = lanefit_name,
          .prepare = prepare,
          .threads = Threads::one_and_all};
}

Implementation make_loop_implementation(Prepare prepare) {
  return {.name = "loop", .prepare = prepare};
}

Implementation peer(std::string name, Library library, Threads threads) {
  return {.name = std::move(name),
          .dependencies = {library},
          .threads = threads,
          .peer = true,
          // scikit-learn takes a second to import.
          .headline_only = library.name == library::sklearn.name};
}

std::vector<Implementation> add_blas_peers(
    std::vector<Implementation> implementations) {
  implementations.push_back(
      peer("openblas", library::openblas, Threads::one_and_all));
  // Eigen has threads for products of two matrices only.
  implementations.push_back(peer("eigen", library::eigen, Threads::one));
  implementations.push_back(
      peer("numpy", library::numpy, Threads::one_and_all));
  // NumPy calls OpenBLAS too, with more overhead.
  implementations.back().headline_only = true;
  return implementations;
}

Implementation make_ceiling(Prepare prepare, Reference reference) {
  return {.name = ceiling_name,
          .prepare = prepare,
          .threads = Threads::one_and_all,
          .reference = reference};
}

Implementation make_read_ceiling() {
  return make_ceiling(
      [](const Inputs& in) -> Kernel {
        return [a = in.x.values(), b = in.y] { return read_once(a, b); };
      },
      [](const Inputs& in) {
        return make_sum_verifier(in.x.values(), in.y);
      });
}

// Lesson 16's throughput probe consists only of independent FMAs.
Implementation make_compute_ceiling(double multiply_adds) {
  constexpr std::size_t accounts = 1'536, years = 1'000, rounds = 64;
  return {.name = peak_name,
          .prepare = [](const Inputs& in) -> Kernel {
            return [&in, balances = Matrix(accounts, 1, 1.0)] {
              std::vector<double> totals(rounds);
              for_each_partition(
                  rounds, in.task.threads, [&](Partition partition) {
                    for (double& total : std::span(totals).subspan(
                             partition.first, partition.count)) {
                      total = variants::run_fma_throughput_probe(
                          balances.values(), years);
                    }
                  });
              return totals;
            };
          },
          .threads = Threads::one_and_all,
          .reference =
              [](const Inputs&) {
                return make_tolerance_verifier(
                    Answer(rounds, variants::compute_expected_probe_sum(
                                       Answer(accounts, 1.0), years)),
                    1e-12);
              },
          .scale = multiply_adds / (accounts * years * rounds)};
}

double count_input_bytes(const Shape& shape) {
  return static_cast<double>(shape.rows * (shape.cols + 1) * sizeof(double));
}

}  // namespace lanefit::bench
