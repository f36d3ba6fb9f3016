// Records into rows. Each block of lines is parsed by itself, on any
// thread, and appended to the blocks above it in the file's order.
#pragma once

#include "tools/fit/table/column_builder.hpp"
#include "tools/fit/table/lines.hpp"

namespace lanefit::table {

// Each step throws InputError.
class Rows {
 public:
  // Only the `get_unresolved_columns` columns are shown plain numbers.
  // `above`, if given, runs on: it ends in a quoted cell, or below a row of
  // the wrong width.
  Rows(const ReadPlan& plan, const Block& block,
       std::vector<std::size_t> unresolved, Rows* above = nullptr);

  bool has_open_record() const {
    return splitter_.is_in_quoted_cell() || wrong_width_row_.first > 0;
  }
  const std::vector<std::size_t>& get_unresolved_columns() const {
    return unresolved_;
  }
  void append(Rows&& below);
  Sheet finish() &&;

 private:
  bool add_plain_numbers(const Line& line);
  void add_record(Cells cells, std::size_t line, const Line& last);
  void end_row(std::size_t line, Label label, bool is_data);
  void check_quotes(Cells cells, std::size_t line, std::size_t last) const;
  void check_width() const;
  void remove_notes(Sheet& sheet);

  const ReadPlan& plan_;
  RecordSplitter splitter_;
  std::vector<ColumnBuilder> columns_;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> lines_;
  Matrix numbers_;
  std::vector<std::size_t> kept_;  // its columns, once blocks are appended
  std::vector<std::size_t> unresolved_;
  std::vector<std::string_view> plain_;  // one row's cells

  // What follows the last row of data is notes, unless more data follow.
  std::size_t data_rows_ = 0, last_data_line_ = 0;
  LocatedText note_;  // the first
  std::pair<std::size_t, std::size_t>
      wrong_width_row_;  // its line, and its cells
};

}  // namespace lanefit::table
