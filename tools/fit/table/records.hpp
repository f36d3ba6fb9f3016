// Lines into records of cells, by libcsv. A record is one row of the table,
// and runs over several lines if a quoted cell does.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

struct csv_parser;

namespace lanefit::table {

enum class Separator {
  tab,
  semicolon,
  bar,
  comma,
  space,     // any run of blanks
  wide_gap,  // two or more, so that a cell can hold single spaces
};

// Whether blanks, not one marker, stand between the cells.
constexpr bool is_aligned(Separator separator) {
  return separator == Separator::space || separator == Separator::wide_gap;
}

// A tab stands for aligned spaces.
constexpr char get_delimiter(Separator separator) {
  return "\t;|,\t\t"[static_cast<int>(separator)];
}

using Cells = std::span<const std::string_view>;

// True of a record of empty cells, and of a ruled line such as `---|---`.
bool is_blank(Cells cells);

class RecordSplitter {
 public:
  RecordSplitter(Separator separator, std::string file);

  // Returns whether this line completes a record. Throws InputError for a
  // misplaced quotation mark, and past the limits on a row.
  bool feed_line(std::string_view line, std::size_t number);
  bool is_in_quoted_cell() const { return !complete_; }
  void finish() const;  // throws InputError if it is still in one

  // The completed record, trimmed, and valid until the next `feed_line` or
  // the end of the line that was fed.
  Cells cells() const { return cells_; }
  std::size_t line() const { return first_line_; }

 private:
  std::string_view convert_gaps_to_tabs(std::string_view line);

  void parse_text(std::string_view text, std::size_t number);
  std::size_t parse_prefix(std::string_view text);
  [[noreturn]] void throw_input_error(std::string_view what) const;

  Separator separator_;
  std::string file_;
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
  std::string converted_line_;
  std::string text_;               // the record's cells, end to end
  std::vector<std::size_t> ends_;  // where each of them ends
  std::vector<std::string_view> cells_;
  std::size_t first_line_ = 0;
  std::size_t bytes_ = 0;
  bool complete_ = true;
};

}  // namespace lanefit::table
