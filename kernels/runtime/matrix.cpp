#include "lanefit/matrix.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string>

#include "runtime/memory.hpp"

namespace lanefit {
namespace {

// A vector load that spans two cache lines costs as much as two loads.
constexpr std::size_t cache_line = 64;

std::size_t get_checked_size(std::size_t rows, std::size_t cols) {
  if (cols != 0 && rows > PTRDIFF_MAX / sizeof(double) / cols) {
    throw std::length_error("a " + std::to_string(rows) + "x" +
                            std::to_string(cols) +
                            " matrix cannot fit in memory");
  }
  return rows * cols;
}

// Passes `advice` to madvise for the pages of `data`. A failure is harmless.
[[maybe_unused]] void advise_pages(double* data, std::size_t count,
                                   int advice) {
  void* first_page = data;
  std::size_t bytes = count * sizeof(double);
  if (std::align(sysconf(_SC_PAGESIZE), 1, first_page, bytes) != nullptr)
    madvise(first_page, bytes, advice);
}

}  // namespace

void prefer_huge_pages([[maybe_unused]] double* data,
                       [[maybe_unused]] std::size_t count) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t two_huge_pages = std::size_t{4} << 20;
  if (count * sizeof(double) >= two_huge_pages)
    advise_pages(data, count, MADV_HUGEPAGE);
#endif
}

Matrix::Matrix(std::size_t rows, std::size_t cols)
    : capacity_(get_checked_size(rows, cols)), rows_(rows), cols_(cols) {
  void* memory = nullptr;
  if (posix_memalign(&memory, cache_line, capacity_ * sizeof(double)) != 0)
    throw std::bad_alloc();
  memory_.reset(memory);
  data_ = static_cast<double*>(memory);
  prefer_huge_pages(data_, capacity_);
}

Matrix::Matrix(std::size_t rows, std::size_t cols, double value)
    : Matrix(rows, cols) {
  std::fill_n(data(), rows * cols, value);
}

Matrix::Matrix(std::initializer_list<std::initializer_list<double>> rows)
    : Matrix(rows.size(), std::empty(rows) ? 0 : rows.begin()->size()) {
  double* next = data();
  for (const auto& row : rows) {
    if (row.size() != cols_) {
      throw std::invalid_argument(
          "Matrix: one row has " + std::to_string(cols_) +
          " values but another has " + std::to_string(row.size()));
    }
    next = std::copy(row.begin(), row.end(), next);
  }
}

Matrix::Matrix(MatrixView source) : Matrix(source.rows, source.cols) {
  std::copy_n(source.data, rows_ * cols_, data());
}

// A vector that grows holds its values twice for a while. realloc moves a
// large block's pages in place of their contents, but keeps no alignment.
void Matrix::reshape(std::size_t rows, std::size_t cols) {
  const std::size_t size = get_checked_size(rows, cols),
                    old_size = rows_ * cols_;
  const std::size_t retained_size = std::min(size, old_size);
  if (size > capacity_ || size < old_size) {
    const std::size_t capacity =
        std::max(size, size < old_size ? 0 : old_size / 2 * 3);
    const std::ptrdiff_t old_offset =
        data_ - static_cast<double*>(memory_.get());
    std::size_t bytes = capacity * sizeof(double) + cache_line;
    void* old = memory_.release();
    void* memory = std::realloc(old, bytes);
    memory_.reset(memory != nullptr ? memory : old);
    if (memory == nullptr) throw std::bad_alloc();
    const double* values = static_cast<double*>(memory) + old_offset;
    data_ = static_cast<double*>(std::align(cache_line, 1, memory, bytes));
    if (data_ != values)
      std::memmove(data_, values, retained_size * sizeof(double));
    capacity_ = capacity;
  }
  rows_ = rows;
  cols_ = cols;
#ifdef MADV_POPULATE_WRITE  // one call in place of a fault for each page
  advise_pages(data_ + retained_size, size - retained_size,
               MADV_POPULATE_WRITE);
#endif
}

void Matrix::Deleter::operator()(void* memory) const {
  std::free(memory);
}

void Matrix::swap(Matrix& other) noexcept {
  std::swap(memory_, other.memory_);
  std::swap(data_, other.data_);
  std::swap(capacity_, other.capacity_);
  std::swap(rows_, other.rows_);
  std::swap(cols_, other.cols_);
}

}  // namespace lanefit
