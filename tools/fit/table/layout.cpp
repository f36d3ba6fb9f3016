#include "tools/fit/table/layout.hpp"

#include <algorithm>

#include "tools/fit/table/message.hpp"

namespace lanefit::table {
namespace {

struct SplitResult {
  std::vector<Record> records;
  std::string error;  // the first
  std::size_t error_line = 0;
};

// It goes on after an error, which may lie in a title and do no harm.
SplitResult split_records(const std::vector<Line>& sample,
                          Separator separator, const std::string& file) {
  SplitResult result;
  RecordSplitter splitter(separator, file);
  for (const Line& line : sample) {
    try {
      const bool complete = splitter.feed_line(line.text, line.number);
      if (&line == &sample.back()) splitter.finish();
      const Cells cells = splitter.cells();
      if (!complete || is_blank(cells)) continue;
      result.records.push_back(
          {splitter.line(), {cells.begin(), cells.end()}});
    } catch (const InputError& error) {
      if (result.error.empty())
        result = {result.records, error.what(), line.number};
      splitter = RecordSplitter(separator, file);
    }
  }
  return result;
}

// Larger is better, and the earlier members count first.
struct Score {
  bool names_numbers = false;  // a header fits, over at least one number
  // The right separator leaves the file's digits inside cells that are
  // numbers. Cut 1,5;2,5 at its commas, and two digits end up in "5;2".
  std::size_t digit_count = 0;
  bool splits = false;  // into several columns
  std::ptrdiff_t negated_mismatch_count = 0;

  auto operator<=>(const Score&) const = default;  // NOLINT(*-use-nullptr)
};

Score score_layout(const Layout& layout, const std::vector<Record>& records) {
  // Lines such as 1,500 are one column only under a name with no comma.
  const bool plausible =
      layout.width > 1 || (layout.has_matching_width &&
                           layout.names[0].find(',') == std::string::npos);
  Score score;
  for (const auto& [line, cells] : records) {
    if (line < layout.line) continue;
    std::size_t digit_count = 0;
    for (const std::string& text : cells) {
      if (is_number(text))
        digit_count += std::count_if(text.begin(), text.end(), is_digit);
    }
    score.digit_count += plausible ? digit_count : 0;
    score.negated_mismatch_count -=
        line > layout.line && cells.size() != layout.width && digit_count > 0;
  }
  score.names_numbers = layout.has_matching_width && score.digit_count > 0;
  score.splits = layout.width > 1 &&
                 (score.digit_count > 0 || !is_aligned(layout.separator));
  return score;
}

// Once a marker makes a sound table, its spaces are only part of the text,
// as in "Flat 12". With no header, 1 2,5 does not count as sound.
bool rules_out_spaces(const Layout& layout, const Score& score) {
  return !is_aligned(layout.separator) && score.splits &&
         score.digit_count > 0 && score.negated_mismatch_count == 0 &&
         (score.names_numbers || layout.separator != Separator::comma);
}

}  // namespace

Layout find_layout(const std::vector<Line>& sample, const std::string& file,
                   std::optional<bool> has_header) {
  std::optional<Layout> best;
  Score best_score;
  std::string first_error, best_error;
  // In a tie the earlier one wins: commas and spaces also occur inside cells.
  for (const Separator separator :
       {Separator::tab, Separator::semicolon, Separator::bar,
        Separator::comma, Separator::space, Separator::wide_gap}) {
    if (is_aligned(separator) && best && rules_out_spaces(*best, best_score))
      break;
    const auto [records, error, error_line] =
        split_records(sample, separator, file);
    if (records.empty() && first_error.empty()) first_error = error;
    if (records.empty()) continue;
    Layout layout = find_start(records, separator, has_header);
    layout.separator = separator;
    const Score score = score_layout(layout, records);
    if (best && score <= best_score) continue;
    best = layout;
    best_score = score;
    // With no header below it, the malformed line was the header or a row.
    const bool no_header = layout.names.empty() || has_header;
    best_error = no_header && error_line < layout.line ? error : "";
  }

  // A error in the first record explains why nothing made a table of it.
  const bool is_table = best_score.names_numbers || best_score.splits;
  if (!is_table && !first_error.empty()) throw InputError(first_error);
  if (!best) throw InputError(file + " is empty: it has no usable rows.");
  if (!best_error.empty()) throw InputError(best_error);
  return *best;
}

}  // namespace lanefit::table
