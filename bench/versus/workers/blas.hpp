// The OpenBLAS routines that its peers call, on row-major data.
#pragma once

#include <cblas.h>
#include <dlfcn.h>

#include <cstdlib>
#include <stdexcept>

#include "lanefit/matrix.hpp"

namespace lanefit::bench {

class Blas {
 public:
  // The library is loaded at run time, so that LANEFIT_OPENBLAS can name a
  // newer one than the build found.
  template <class Function>
  static Function* load_symbol(const char* name) {
    const char* custom_path = std::getenv("LANEFIT_OPENBLAS");
    const char* path = custom_path != nullptr && *custom_path != '\0'
                           ? custom_path
                           : OPENBLAS_FILE;
    void* library = dlopen(path, RTLD_NOW);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw std::runtime_error(dlerror());
    return reinterpret_cast<Function*>(function);
  }

  void set_threads(int count) const { set_threads_(count); }

  double dot(Values a, Values b) const {
    return ddot_(static_cast<blasint>(a.size()), a.data(), 1, b.data(), 1);
  }

  double dot(std::span<const float> a, std::span<const float> b) const {
    return dsdot_(static_cast<blasint>(a.size()), a.data(), 1, b.data(), 1);
  }

  // out = alpha·x·v + beta·out, or the same with xᵀ.
  void gemv(CBLAS_TRANSPOSE transpose, double alpha, MatrixView x, Values v,
            double beta, std::span<double> out) const {
    const auto m = static_cast<blasint>(x.rows);
    const auto n = static_cast<blasint>(x.cols);
    dgemv_(CblasRowMajor, transpose, m, n, alpha, x.data, n, v.data(), 1,
           beta, out.data(), 1);
  }

  // Adds xxᵀ, or transposed xᵀx, to the lower triangle of `out`, whose rows
  // are `stride` apart.
  void syrk(CBLAS_TRANSPOSE transpose, MatrixView x, double* out,
            std::size_t stride) const {
    const auto m = static_cast<blasint>(x.rows);
    const auto n = static_cast<blasint>(x.cols);
    const bool of_columns = transpose == CblasTrans;
    dsyrk_(CblasRowMajor, CblasLower, transpose, of_columns ? n : m,
           of_columns ? m : n, 1, x.data, n, 1, out,
           static_cast<blasint>(stride));
  }

  // `system` has rows of `order` values: the lower triangle of a symmetric
  // matrix, then right-hand sides. A Cholesky solve overwrites those with the
  // solutions, which are returned.
  std::span<double> posv(std::size_t order, std::span<double> system) const {
    const auto solutions = system.subspan(order * order);
    const auto n = static_cast<blasint>(order);
    const auto count = static_cast<blasint>(solutions.size() / order);
    blasint info = 0;
    // LAPACK is column-major, so our lower triangle is its upper.
    dposv_("U", &n, &count, system.data(), &n, solutions.data(), &n, &info,
           1);
    if (info != 0)
      throw std::runtime_error("the Cholesky factorization failed");
    return solutions;
  }

 private:
  // Fortran takes everything by address, and then the length of each string.
  using Posv = void(const char*, const blasint*, const blasint*, double*,
                    const blasint*, double*, const blasint*, blasint*,
                    std::size_t);

  decltype(cblas_ddot)* ddot_ =
      load_symbol<decltype(cblas_ddot)>("cblas_ddot");
  decltype(cblas_dsdot)* dsdot_ =
      load_symbol<decltype(cblas_dsdot)>("cblas_dsdot");
  decltype(cblas_dgemv)* dgemv_ =
      load_symbol<decltype(cblas_dgemv)>("cblas_dgemv");
  decltype(cblas_dsyrk)* dsyrk_ =
      load_symbol<decltype(cblas_dsyrk)>("cblas_dsyrk");
  Posv* dposv_ = load_symbol<Posv>("dposv_");
  void (*set_threads_)(int) =
      load_symbol<void(int)>("openblas_set_num_threads");
};

}  // namespace lanefit::bench
