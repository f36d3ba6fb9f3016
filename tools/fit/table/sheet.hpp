// What the reader is told, and the table as it was read, before anyone
// chooses among its columns.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lanefit/matrix.hpp"
#include "tools/fit/table/date.hpp"
#include "tools/fit/table/records.hpp"

namespace lanefit::table {

// The largest input accepted. docs/fitting-your-data.md lists these for
// users.
inline constexpr std::uint64_t max_file_bytes = std::uint64_t{16} << 30;
inline constexpr std::size_t max_row_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_lines = 1'000'000'000;
inline constexpr std::size_t max_columns = 10'000;
inline constexpr std::size_t max_cells = 500'000'000;  // 4 GB of doubles
inline constexpr std::size_t max_categories = 1'000;   // in one column

struct ReadOptions {
  // The line that holds the names; 0 if none does. Found unless given.
  std::optional<std::size_t> header_line;
  Decimal decimal = Decimal::unknown;  // for columns that leave it in doubt
  std::vector<std::pair<std::size_t, std::size_t>> skip;  // first, last line
  bool as_is = false;  // whatever is in doubt is data
  // Each row is a question to be answered, so a total must say so and add
  // up, and a row of empty cells is a row of missing values.
  bool is_prediction_input = false;

  // None of these changes the sheet.
  std::size_t threads = 1;
  std::size_t block_bytes = std::size_t{1} << 20;
  std::function<void(std::uint64_t bytes)> on_progress;
};

// What the caller knows about a column before it is read.
struct Expectation {
  bool categories = false;
  bool dates = false;  // cells are read by read_date
  Decimal decimal = Decimal::unknown;
  std::vector<std::string> missing;  // more spellings of it, or numbers
};

struct Column {
  enum class Kind { numbers, categories, text, empty };

  // Both are never empty, and never those of another column. `raw_name` has
  // the file's bytes, which tell names apart in any encoding.
  std::string name;  // UTF-8
  std::string raw_name;
  bool named = false;  // whether the file gave it a name
  Kind kind = Kind::empty;
  // Its column of the sheet's `numbers`; none if it has an error, as text
  // has. NaN is a missing value, and a category is its index in `labels`.
  std::optional<std::size_t> index;
  bool complete = false;  // known to have no missing value
  std::vector<std::string> labels;
  std::vector<std::string> examples;  // its first cells, if it is text
  std::string currency;
  std::string unit;
  Decimal decimal = Decimal::unknown;
  DateOrder date_order = DateOrder::unknown;
  std::set<std::string> missing_spellings;  // those in use, such as NA

  // These two matter only if the column is used. `error` says where and why
  // it cannot be, and `remark` what was assumed in reading it.
  std::string error;
  std::string remark;
};

struct ColumnView {
  MatrixView table;
  std::size_t index = 0;

  std::size_t size() const { return table.rows; }
  double operator[](std::size_t i) const { return table(i, index); }
};

struct Sheet {
  std::string file;  // safe to print
  Separator separator = Separator::comma;
  bool has_header = false;
  std::vector<Column> columns;
  Matrix numbers;  // it becomes the fit's x, since new memory is slow to get
  std::vector<std::uint32_t> lines;  // where each row starts
  std::vector<std::string> warnings;

  std::size_t rows() const { return lines.size(); }
  ColumnView values(const Column& column) const {
    return column.index ? ColumnView{numbers, *column.index} : ColumnView{};
  }

  // `erased` is in rising order.
  void erase_rows(const std::vector<std::size_t>& erased) {
    std::size_t kept = erased.empty() ? rows() : erased[0];
    for (std::size_t i = kept; i < rows(); ++i) {
      if (i - kept < erased.size() && erased[i - kept] == i) continue;
      std::copy_n(numbers.row(i).data(), numbers.cols(),
                  numbers.row(kept).data());
      lines[kept++] = lines[i];
    }
    lines.resize(kept);
    numbers.reshape(kept, numbers.cols());
  }
};

}  // namespace lanefit::table
