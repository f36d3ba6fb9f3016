// A least-squares fit with its intermediate results, on which standard errors
// and ridge build.
#pragma once

#include <span>
#include <vector>

#include "runtime/blocks.hpp"
#include "simd/kernels.hpp"
#include "solve/factor.hpp"

namespace lanefit {

struct FitState {
  FitState(const char* caller, MatrixView x, Values y, bool intercept);

  std::size_t get_rank() const { return factor.basis.size(); }
  std::size_t get_degrees_of_freedom() const {
    return data.x.rows - get_rank() - (data.centered ? 1 : 0);
  }

  // A padded matrix with a row for each feature and room for `count` columns.
  // The first get_rank() are R⁻¹, which makes the features orthonormal.
  Matrix make_orthonormal_directions(std::size_t count) const;
  double estimate_leverage_error() const;
  simd::Projection make_projection(const Matrix& directions) const;

  // Adds up, over blocks of rows and in their order, the `count` sums that
  // work(first row, rows of x, sums) adds to.
  template <class Work>
  std::vector<double> sum_blocks(std::size_t count, const Work& work) const {
    const Blocks blocks(data.x.rows, data.x.cols + count, 1024);
    return blocks.reduce(
        [&](Block block) {
          std::vector<double> sums(count);
          work(block.first, data.x.slice(block.first, block.rows), sums);
          return sums;
        },
        [](std::span<double> merged, Values partial) {
          simd::axpy(1.0, partial, merged);
        });
  }

  StandardizedData data;
  Factorization factor;
  Model model;                 // of the scaled columns
  std::vector<double> errors;  // f − y, scaled as the target is
};

}  // namespace lanefit
