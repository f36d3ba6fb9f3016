// The Highway kernels. Each runs on one thread, on one block of rows, and
// does not check shapes: its caller does, and distributes blocks over the
// cores.
#pragma once

#include <cstddef>
#include <span>

#include "lanefit/matrix.hpp"

namespace lanefit::simd {

double dot(const double* a, const double* b, std::size_t n);
double dot_f32(const float* a, const float* b, std::size_t n);
void update(double* w, double alpha, const double* dw, std::size_t n);
double read_and_write(Values in, std::span<double> out);

// y += alpha·x, under its name in BLAS.
inline void axpy(double alpha, const double* x, double* y, std::size_t n) {
  update(y, -alpha, x, n);
}
inline void axpy(double alpha, Values x, std::span<double> y) {
  axpy(alpha, x.data(), y.data(), y.size());
}

// x is m×n; w and dw have n values; y and f have m.
void predict(const MatrixView& x, const double* w, double b, double* f);
double sum_squared_errors(const MatrixView& x, const double* y,
                          const double* w, double b);

struct ErrorSums {
  double errors = 0.0;   // Σe
  double squares = 0.0;  // Σe²
};
// Adds Σe·x to dw. `cached` says that all the blocks together fit in the
// CPU's caches, so that prefetching would be wasted.
ErrorSums gradient(const MatrixView& x, const double* y, const double* w,
                   double b, double* dw, bool cached);

struct Epoch {
  std::span<const std::size_t> order;  // the rows to visit
  std::size_t batch_size;
  double alpha;
  double decay;
  std::size_t first_step;
};
// Updates w and returns the new b.
double run_stochastic_epoch(const MatrixView& x, const double* y,
                            const Epoch& epoch, double* w, double b);

// Accumulators for each column, where d = x·scale − center.
struct Moments {
  double* min;      // of x
  double* max;      // of x
  double* sum;      // Σd
  double* squares;  // Σd²
};
void add_moments(const MatrixView& x, const double* scale,
                 const double* center, const Moments& totals);

// out = (x − center)·factor, column by column.
void rescale_columns(const MatrixView& x, const double* center,
                     const double* factor, double* out);

}  // namespace lanefit::simd
