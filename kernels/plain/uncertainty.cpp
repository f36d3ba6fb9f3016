// Ridge and standard errors, as the textbook writes them. X is x with a
// column of ones for b, and nearly everything comes from the inverse of XᵀX.

#include <algorithm>
#include <cmath>

#include "lanefit/plain.hpp"

namespace lanefit::plain {
namespace {

// y += alpha·x
void axpy(double alpha, Values x, std::span<double> y) {
  update(y, -alpha, x);
}

std::vector<double> append_one(Values row) {
  std::vector<double> a(row.begin(), row.end());
  a.push_back(1.0);
  return a;
}

std::vector<double> multiply_vector(const Matrix& matrix, Values v) {
  return plain::predict(matrix, {.w = {v.begin(), v.end()}});
}

// Gauss-Jordan elimination: the steps that turn g into the identity turn the
// identity into g's inverse.
Matrix invert_matrix(Matrix g) {
  Matrix inverse(g.rows(), g.rows(), 0.0);
  for (std::size_t j = 0; j < g.rows(); ++j) {
    inverse(j, j) = 1.0;
  }
  for (std::size_t j = 0; j < g.rows(); ++j) {
    const double pivot = g(j, j);
    for (std::size_t k = 0; k < g.rows(); ++k) {
      g(j, k) /= pivot;
      inverse(j, k) /= pivot;
    }
    for (std::size_t i = 0; i < g.rows(); ++i) {
      if (i == j) continue;
      axpy(-g(i, j), inverse.row(j), inverse.row(i));
      axpy(-g(i, j), g.row(j), g.row(i));
    }
  }
  return inverse;
}

// XᵀX
Matrix compute_gram(MatrixView x) {
  Matrix gram(x.cols + 1, x.cols + 1, 0.0);
  for (std::size_t i = 0; i < x.rows; ++i) {
    const std::vector<double> a = append_one(x.row(i));
    for (std::size_t j = 0; j < a.size(); ++j) {
      axpy(a[j], a, gram.row(j));
    }
  }
  return gram;
}

// Xᵀy
std::vector<double> compute_xty(MatrixView x, Values y) {
  std::vector<double> sums(x.cols + 1);
  for (std::size_t i = 0; i < x.rows; ++i) {
    axpy(y[i], append_one(x.row(i)), sums);
  }
  return sums;
}

}  // namespace

// [ridge-loop]
Model ridge(MatrixView z, Values y, double lambda) {
  Matrix gram = compute_gram(z);  // XᵀX
  for (std::size_t j = 0; j < z.cols; ++j) {
    gram(j, j) += lambda;  // for each weight, but not for b
  }
  const std::vector<double> xty = compute_xty(z, y);  // Xᵀy
  const std::vector<double> theta = multiply_vector(invert_matrix(gram), xty);
  return {.w = {theta.begin(), theta.end() - 1}, .b = theta.back()};
}
// [/ridge-loop]

double compute_leave_one_out_rmse(MatrixView z, Values y, double lambda) {
  double squares = 0.0;
  for (std::size_t i = 0; i < z.rows; ++i) {
    // The other rows: all but the last, with the last in place of row i.
    Matrix others(z);
    std::vector<double> targets(y.begin(), y.end());
    std::copy_n(z.row(z.rows - 1).data(), z.cols, others.row(i).data());
    targets[i] = y.back();

    const Model model =
        plain::ridge(others.view().slice(0, z.rows - 1), targets, lambda);
    squares += std::pow(dot(model.w, z.row(i)) + model.b - y[i], 2);
  }
  return std::sqrt(squares / static_cast<double>(z.rows));
}

std::vector<double> compute_leverages(MatrixView x) {
  const Matrix inverse = invert_matrix(compute_gram(x));
  std::vector<double> h(x.rows);
  for (std::size_t i = 0; i < x.rows; ++i) {
    const std::vector<double> a = append_one(x.row(i));
    h[i] = dot(a, multiply_vector(inverse, a));
  }
  return h;
}

std::vector<double> compute_standard_errors(MatrixView x, Values y) {
  const Model best = plain::ridge(x, y, 0.0);  // no penalty: least squares
  const auto m = static_cast<double>(x.rows), n = static_cast<double>(x.cols);
  // [standard-errors-loop]
  const double squares = 2 * m * plain::cost(x, y, best);  // Σe²
  const double s2 = squares / (m - n - 1);
  const Matrix inverse = invert_matrix(compute_gram(x));  // (XᵀX)⁻¹
  std::vector<double> se(x.cols + 1);  // each weight's, then b's
  for (std::size_t j = 0; j < se.size(); ++j) {
    se[j] = std::sqrt(s2 * inverse(j, j));
  }
  // [/standard-errors-loop]
  return se;
}

std::vector<double> compute_robust_standard_errors(MatrixView x, Values y) {
  const std::vector<double> f = plain::predict(x, plain::ridge(x, y, 0.0));
  const std::vector<double> h = compute_leverages(x);
  const Matrix inverse = invert_matrix(compute_gram(x));
  // [robust-loop]
  std::vector<double> se(x.cols + 1);
  for (std::size_t i = 0; i < x.rows; ++i) {
    // How far each weight moves when y[i] rises by 1.
    const std::vector<double> influence =
        multiply_vector(inverse, append_one(x.row(i)));
    const double loo_error = (f[i] - y[i]) / (1 - h[i]);  // e / (1 − h)
    for (std::size_t j = 0; j < se.size(); ++j) {
      se[j] += std::pow(influence[j] * loo_error, 2);
    }
  }
  for (double& value : se) {
    value = std::sqrt(value);
  }
  // [/robust-loop]
  return se;
}

}  // namespace lanefit::plain
