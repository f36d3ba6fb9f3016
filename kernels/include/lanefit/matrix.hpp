// The data: a table of doubles with one example in each row.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>

namespace lanefit {

// A non-owning view of contiguous doubles, at any alignment.
using Values = std::span<const double>;

// A non-owning view of a row-major matrix.
// [matrix-view]
struct MatrixView {
  const double* data = nullptr;
  std::size_t rows = 0;  // m, the number of examples
  std::size_t cols = 0;  // n, the number of features

  double operator()(std::size_t i, std::size_t j) const {
    return data[i * cols + j];
  }
  Values row(std::size_t i) const { return {data + i * cols, cols}; }
  // [/matrix-view]

  MatrixView slice(std::size_t first_row, std::size_t count) const {
    return {data + first_row * cols, count, cols};
  }
  Values values() const { return {data, rows * cols}; }
};

// A matrix that owns its storage. It converts to a MatrixView.
class Matrix {
 public:
  Matrix() = default;
  // Leaves the values uninitialized: most matrices are about to be
  // overwritten.
  Matrix(std::size_t rows, std::size_t cols);
  Matrix(std::size_t rows, std::size_t cols, double value);
  Matrix(std::initializer_list<std::initializer_list<double>> rows);
  explicit Matrix(MatrixView source);

  Matrix(const Matrix& other) : Matrix(other.view()) {}
  Matrix(Matrix&& other) noexcept { swap(other); }
  Matrix& operator=(Matrix other) noexcept {
    swap(other);
    return *this;
  }
  ~Matrix() = default;

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  double* data() { return data_; }
  const double* data() const { return data_; }

  double& operator()(std::size_t i, std::size_t j) {
    return data()[i * cols_ + j];
  }
  double operator()(std::size_t i, std::size_t j) const {
    return view()(i, j);
  }
  std::span<double> row(std::size_t i) { return {data() + i * cols_, cols_}; }
  Values row(std::size_t i) const { return view().row(i); }
  std::span<double> values() { return {data(), rows_ * cols_}; }
  Values values() const { return view().values(); }

  MatrixView view() const { return {data(), rows_, cols_}; }
  operator MatrixView() const { return view(); }

  // For a matrix whose size is not known in advance. The values keep their
  // order in memory, and new ones are uninitialized. Views of it are no
  // longer valid.
  void reshape(std::size_t rows, std::size_t cols);

 private:
  struct Deleter {
    void operator()(void* memory) const;
  };
  void swap(Matrix& other) noexcept;

  std::unique_ptr<void, Deleter> memory_;
  double* data_ = nullptr;  // aligned to a cache line
  std::size_t capacity_ = 0;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
};

}  // namespace lanefit
