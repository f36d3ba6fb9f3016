#include "solve/eigenpairs.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "simd/kernels.hpp"

namespace lanefit {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// (a, b) ← (a·cos θ − b·sin θ, a·sin θ + b·cos θ). A rotation is three
// shears, and each shear is one `axpy`.
void rotate_columns(double* a, double* b, Index size, double theta) {
  const double shear = std::tan(theta / 2);
  simd::axpy(-shear, b, a, size);
  simd::axpy(std::sin(theta), a, b, size);
  simd::axpy(-shear, b, a, size);
}

// The one-sided Jacobi SVD, from an estimate of the eigenvectors or the
// identity.
//
// The usual methods find each eigenvalue only to within rounding of the
// largest, so on unscaled data the small ones are noise. Jacobi's never forms
// TᵀT. It rotates pairs of T's columns until all are orthogonal, and a
// rotation rounds each column in proportion to that column's own size. The
// squared norms are then the eigenvalues.
Eigenpairs run_jacobi_svd(const Eigen::MatrixXd& t,
                          const Eigen::MatrixXd& start) {
  const Index rows = t.rows(), n = t.cols();
  // The same rotations turn the lower half into the eigenvectors.
  Eigen::MatrixXd a(rows + n, n);
  a << t * start, start;
  const auto dot = [&](Index j, Index k) {
    return simd::dot(&a(0, j), &a(0, k), rows);
  };
  const double min_cosine =
      std::numeric_limits<double>::epsilon() * std::sqrt(rows);

  Eigen::VectorXd squares = a.topRows(rows).colwise().squaredNorm();
  constexpr int max_sweeps = 30;  // about ten are usual
  bool orthogonal = false;
  for (int sweep = 0; sweep < max_sweeps && !orthogonal; ++sweep) {
    orthogonal = true;
    for (Index j = 0; j < n; ++j) {
      for (Index k = j + 1; k < n; ++k) {
        const double norm_product =
            std::sqrt(squares[j]) * std::sqrt(squares[k]);
        const double product = norm_product > 0 ? dot(j, k) : 0.0;
        if (std::abs(product) <= min_cosine * norm_product) continue;
        orthogonal = false;
        // The smaller of the angles that make the two orthogonal.
        const double theta =
            std::atan(2 * product / (squares[k] - squares[j])) / 2;
        rotate_columns(&a(0, j), &a(0, k), a.rows(), theta);
        squares[j] = dot(j, j);
        squares[k] = dot(k, k);
      }
    }
  }
  return {squares, a.bottomRows(n)};
}

// The indices of `keys`, in ascending order of key.
std::vector<Index> argsort(const VectorXd& keys) {
  std::vector<Index> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return keys[a] < keys[b]; });
  return order;
}

}  // namespace

Eigenpairs compute_eigenpairs(const MatrixXd& t) {
  const Index nullity = std::max<Index>(t.cols() - t.rows(), 0);
  // This is the faster method, and on a TᵀT that is well conditioned it keeps
  // ten digits.
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(
      MatrixXd(t.transpose() * t));
  Eigenpairs pairs{solver.eigenvalues(), solver.eigenvectors()};  // ascending
  const double ratio = pairs.values[nullity] / pairs.values.maxCoeff();
  if (ratio >= 1e-6) {
    pairs.values.head(nullity).setZero();
    return pairs;
  }

  // Those vectors save Jacobi most of its sweeps, but they mix large columns
  // into small ones, which costs half as many digits as the ratio has.
  if (!(ratio >= 1e-12)) pairs.vectors.setIdentity();
  pairs = run_jacobi_svd(t, pairs.vectors);

  // The null directions are those in which the columns cancel most fully.
  // What rounding leaves of large columns can exceed a true small eigenvalue.
  const VectorXd uncancelled =
      pairs.vectors.cwiseAbs().transpose() * t.colwise().norm().transpose();
  const VectorXd relative_norms =
      (uncancelled.array() > 0)
          .select(pairs.values.cwiseSqrt().cwiseQuotient(uncancelled), 0.0);
  const std::vector<Index> null_order = argsort(relative_norms);
  for (Index k = 0; k < nullity; ++k) {
    pairs.values[null_order[k]] = 0.0;
  }
  const std::vector<Index> order = argsort(pairs.values);
  return {pairs.values(order),
          pairs.vectors(Eigen::seqN(0, t.cols()), order)};
}

}  // namespace lanefit
