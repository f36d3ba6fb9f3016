// Learns about one column, or the part of it in one block, a cell at a time.
// Of the text, it keeps only what a message might quote.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "tools/fit/table/totals.hpp"

namespace lanefit::table {

// What is known of a table before its rows are read.
struct ReadPlan {
  Sheet outline;
  std::size_t first_line = 0;  // of the header, or else of the first row
  ReadOptions options;
  std::vector<Expectation> expected;
};

struct LocatedText {
  std::size_t line = 0;
  std::string text;
};

class ColumnBuilder {
 public:
  ColumnBuilder(const ReadPlan& plan, std::size_t j)
      : plan_(&plan), column_index_(j), expected_(plan.expected[j]) {}

  // Sets `value` to the cell's number, its category's code, or NaN.
  Cell::Kind add(std::string_view text, std::size_t line, std::size_t row,
                 double& value);
  // The same for a plain number, already in `value`. These are not counted
  // one by one, so a column that is resolved need not see them at all.
  void add_plain(std::string_view text, std::size_t line, std::size_t row,
                 double& value) {
    if (expected_.categories || is_declared_missing(text)) {
      add(text, line, row, value);
    } else if (!has_class(bare) ||
               (!has_class(points) &&
                (has_class(either_point) || text.find('.') != text.npos))) {
      add_number(make_plain_cell(text, value, '.'), text, line, row);
    }
  }
  bool is_format_known() const {
    return has_class(bare) && has_class(points) && expected_.missing.empty();
  }
  // `block` has below's values, and its categories are given our codes.
  void append(ColumnBuilder&& below, Matrix& block, std::size_t rows);
  // Whether it has so many words, by this line, that it can never be used.
  bool is_certainly_text(std::size_t line = max_lines) const;

  // Once every cell is in, in this order:
  void truncate_rows(std::size_t rows, std::size_t last_line);
  Decimal get_proven_decimal() const;
  // Adds itself to `numbers`, if it is one that a row of totals could sum.
  void resolve_numbers(const std::set<Decimal>& proven, Sheet& sheet,
                       std::vector<ColumnWithSum>& numbers);
  void finish(Sheet& sheet);

 private:
  // The cells of one class: how many there are, and the first of them.
  struct CellClass {
    std::size_t count = 0;
    LocatedText first;

    void record(std::string_view text, std::size_t line, std::size_t n = 1) {
      if (count == 0) first = {line, std::string(text)};
      count += n;
    }
    void append(const CellClass& s) {
      record(s.first.text, s.first.line, s.count);
    }
  };
  // `points` and `commas` prove their decimal mark, and `either`
  // cannot: 1.234 and 1,234. Once a point is proven, the last three need no
  // more counting.
  enum ClassIndex {
    infinite,
    bare,
    with_unit,
    commas,
    points,
    either_point,
    either_comma
  };

  bool has_class(ClassIndex name) const { return classes_[name].count > 0; }
  std::size_t count_numerals() const {
    return classes_[bare].count + classes_[with_unit].count;
  }
  bool is_declared_missing(std::string_view text) const {
    return std::ranges::count(expected_.missing, text) > 0;
  }
  double encode_label(std::string_view label, std::size_t line);
  void add_number(const Cell& cell, std::string_view text, std::size_t line,
                  std::size_t row);
  bool holds_numbers() const;
  Decimal infer_decimal(const std::set<Decimal>& proven) const;
  std::string format_cell_error(const LocatedText& cell,
                                std::string_view what) const;
  std::string format_conflict(const std::map<std::string, CellClass>& classes,
                              std::string_view what) const;
  std::string find_first_error(Decimal decimal) const;

  const ReadPlan* plan_;
  std::size_t column_index_;
  Expectation expected_;
  std::size_t row_count_ = 0, formatted_count_ = 0;
  double sum_ = 0.0;  // of its values; NaN if that is not known
  std::map<std::string, std::size_t, std::less<>> codes_;
  std::vector<LocatedText> labels_;
  std::size_t word_count_ = 0;
  std::vector<LocatedText> first_words_;
  std::set<std::string, std::less<>> distinct_words_;  // the first few
  std::set<std::string, std::less<>> missing_spellings_;
  std::array<CellClass, either_comma + 1> classes_;
  std::map<std::string, CellClass> units_, currencies_;
  std::vector<char> ambiguous_;  // by row, as far as the last such cell
  bool all_round_ = true;        // whether each of them ends in 00
};

}  // namespace lanefit::table
