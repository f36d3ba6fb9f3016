#include "tools/fit/workflow/columns.hpp"

#include <algorithm>

namespace lanefit::workflow {
namespace {

// Narrower rows move towards the start, and wider ones towards the end. So
// starting from that side, no row lands on one that has yet to move.
//
//   before   a b c|a b c|a b c|
//   after    c a|c a|c a|
//
// Returns the column at `extracted_index`, if any, which saves it a pass of
// its own.
std::vector<double> rearrange_columns(
    Matrix& numbers, const std::vector<std::size_t>& indices,
    std::optional<std::size_t> extracted_index) {
  const std::size_t rows = numbers.rows();
  const std::size_t from = numbers.cols(), to = indices.size();
  if (to > from) numbers.reshape(rows, to);
  std::vector<double> row_copy(from), extracted(extracted_index ? rows : 0);
  for (std::size_t moved = 0; moved < rows; ++moved) {
    const std::size_t i = to > from ? rows - 1 - moved : moved;
    const double* row = numbers.data() + i * from;
    double* const new_row = numbers.data() + i * to;
    if (new_row < row + from && row < new_row + to) {  // it lands on itself
      std::copy_n(row, from, row_copy.begin());
      row = row_copy.data();
    }
    if (extracted_index) extracted[i] = row[*extracted_index];
    for (std::size_t k = 0; k < to; ++k)
      new_row[k] = row[indices[k]];
  }
  numbers.reshape(rows, to);
  return extracted;
}

}  // namespace

std::vector<double> copy_column(table::ColumnView column) {
  std::vector<double> values(column.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = column[i];
  return values;
}

std::vector<double> keep_columns(table::Sheet& sheet,
                                 const std::vector<std::size_t>& positions,
                                 std::optional<std::size_t> extracted_index) {
  std::vector<std::size_t> indices;
  bool in_place =
      !extracted_index && positions.size() == sheet.numbers.cols();
  for (const std::size_t j : positions) {
    indices.push_back(sheet.values(sheet.columns[j]).index);
    in_place = in_place && indices.back() + 1 == indices.size();
  }
  if (in_place) return {};
  std::vector<double> extracted = rearrange_columns(
      sheet.numbers, indices,
      extracted_index ? sheet.columns[*extracted_index].index : std::nullopt);
  for (table::Column& column : sheet.columns)
    column.index.reset();
  for (std::size_t k = 0; k < positions.size(); ++k)
    sheet.columns[positions[k]].index = k;
  return extracted;
}

}  // namespace lanefit::workflow
