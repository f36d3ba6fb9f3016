#include "tools/fit/table/rows.hpp"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include "tools/fit/table/message.hpp"

namespace lanefit::table {

Rows::Rows(const ReadPlan& plan, const Block& block,
           std::vector<std::size_t> unresolved, Rows* above)
    : plan_(plan),
      splitter_(plan.outline.separator, plan.outline.file),
      unresolved_(std::move(unresolved)),
      plain_(plan.expected.size()) {
  if (above != nullptr) std::swap(splitter_, above->splitter_);
  if (above != nullptr) wrong_width_row_ = above->wrong_width_row_;
  // A row takes a byte a cell. Add one begun above, and one tried in vain.
  const std::size_t max_rows = block.bytes.size() / plain_.size() + 2;
  numbers_.reshape(std::min(block.lines.size(), max_rows), plain_.size());
  columns_.reserve(plain_.size());
  for (std::size_t j = 0; j < plain_.size(); ++j)
    columns_.emplace_back(plan, j);
  for (const Line& line : block.lines) {
    if (line.number < plan.first_line || add_plain_numbers(line)) continue;
    if (!splitter_.feed_line(line.text, line.number)) continue;
    if (plan.outline.has_header && splitter_.line() == plan.first_line)
      continue;
    add_record(splitter_.cells(), splitter_.line(), line);
  }
}

// Nearly every line of a large file is plain numbers. fast_float finds where
// each one ends, so such a line needs no splitting. `flatten` inlines it.
[[gnu::flatten]] bool Rows::add_plain_numbers(const Line& line) {
  if (line.number == plan_.first_line || splitter_.is_in_quoted_cell())
    return false;
  const char delimiter = get_delimiter(plan_.outline.separator);
  const char* next = line.text.data();
  const char* const end = next + line.text.size();
  const std::span<double> row = numbers_.row(lines_.size());
  for (std::size_t j = 0, width = plain_.size(); j < width; ++j) {
    if (j > 0 && (next == end || *next++ != delimiter)) return false;
    double value = 0.0;
    const auto [stop, error] = fast_float::from_chars(next, end, value);
    if (error != std::errc() || !std::isfinite(value)) return false;
    row[j] = value;
    plain_[j] = {next, stop};
    next = stop;
  }
  if (next != end || line.text.size() > max_row_bytes) return false;
  for (const std::size_t j : unresolved_)
    columns_[j].add_plain(plain_[j], line.number, lines_.size(), row[j]);
  end_row(line.number, Label::none, true);
  return true;
}

void Rows::add_record(Cells cells, std::size_t line, const Line& last) {
  const bool keep_all_rows = plan_.options.is_prediction_input;
  const bool fits = cells.size() == columns_.size();
  const bool blank = is_blank(cells);
  if (blank && !(keep_all_rows && fits && cells[0].empty())) return;
  if (fits && line != last.number) check_quotes(cells, line, last.number);

  // "" is how pandas writes a missing value in a single column.
  bool is_data = keep_all_rows && fits && (!blank || last.text == "\"\"");
  Label label = Label::none;
  const std::span<double> row = numbers_.row(lines_.size());
  for (std::size_t j = 0; fits && j < cells.size(); ++j) {
    const Cell::Kind kind =
        columns_[j].add(cells[j], line, lines_.size(), row[j]);
    if (kind == Cell::Kind::word)
      label = std::max(label, classify_label(cells[j]));
    is_data |= kind == Cell::Kind::number || kind == Cell::Kind::infinity;
  }
  if (fits) end_row(line, label, is_data);
  if (is_data || blank) return;
  if (!fits && wrong_width_row_.first == 0)
    wrong_width_row_ = {line, cells.size()};
  // A note may hold a number only after a mark, as in "Source: UN, 2020".
  const bool marked = cells[0].starts_with('#') || cells[0].ends_with(':') ||
                      cells[0].find(": ") != std::string::npos;
  if (!marked && std::any_of(cells.begin(), cells.end(), is_number))
    check_width();
  // A row that ends in NA or .. is no note, but data with nothing measured.
  const bool is_note = !fits || cells.back().empty() || is_word(cells.back());
  if (is_note && note_.line == 0) note_ = {line, std::string(last.text)};
}

void Rows::end_row(std::size_t line, Label label, bool is_data) {
  labels_.push_back(label);
  lines_.push_back(static_cast<std::uint32_t>(line));
  if (!is_data) return;
  check_width();
  data_rows_ = lines_.size();
  last_data_line_ = line;
  note_.line = 0;
}

// Two stray quotation marks make one cell of all that lies between them. The
// sign is that the lines, unquoted, are rows with numbers in the same
// columns.
void Rows::check_quotes(Cells cells, std::size_t line,
                        std::size_t last) const {
  const Sheet& outline = plan_.outline;
  const std::string mark(1, get_delimiter(outline.separator));
  std::string text = fmt::format("{}", fmt::join(cells, mark));
  const auto marks = std::count(text.begin(), text.end(), mark[0]);
  const bool too_few =
      !is_aligned(outline.separator) && marks < 2 * (std::ssize(cells) - 1);
  if (plan_.options.as_is || too_few) return;
  std::erase(text, '"');
  const auto has_same_type = [](std::string_view a, std::string_view b) {
    return !is_number(a) || !is_word(b);
  };
  RecordSplitter unquoted(outline.separator, outline.file);
  std::size_t rows = 0;
  for (const std::string& part : kit::split_lines(text)) {
    unquoted.feed_line(part, line);
    const Cells row = unquoted.cells();
    rows += std::equal(cells.begin(), cells.end(), row.begin(), row.end(),
                       has_same_type) &&
            std::any_of(row.begin(), row.end(), is_number);
  }
  if (rows < 2) return;
  throw InputError(fmt::format(
      "{0} line {1}: a quotation mark opens here and closes on line {2}, "
      "round {3} rows. If they are rows, remove the mark or add --skip {1}. "
      "If they are one cell, add --as-is.",
      outline.file, line, last, rows));
}

void Rows::check_width() const {
  const auto [line, cells] = wrong_width_row_;
  if (line == 0) return;
  throw InputError(fmt::format(
      "{0} line {1}: the row has {2}, but the table that starts on line {3} "
      "has {4}. {5}, or add --skip {1}.",
      plan_.outline.file, line, kit::format_count(cells, "cell"),
      plan_.first_line, columns_.size(),
      cells > columns_.size()
          ? "Put quotation marks round a cell that holds the separator"
          : "Complete the row, with NA for a missing value"));
}

void Rows::append(Rows&& below) {
  if (below.data_rows_ > 0) {
    data_rows_ = lines_.size() + below.data_rows_;
    last_data_line_ = below.last_data_line_;
    note_.line = 0;
  }
  if (note_.line == 0) note_ = below.note_;
  wrong_width_row_ = below.wrong_width_row_;
  splitter_ = std::move(below.splitter_);
  const std::size_t top = lines_.size(), rows = top + below.lines_.size();
  if (rows * columns_.size() > max_cells) {
    throw InputError(fmt::format(
        "{} has more than the limit of {}. Fit a sample of the rows.",
        plan_.outline.file, kit::format_count(max_cells, "cell")));
  }
  labels_.insert(labels_.end(), below.labels_.begin(), below.labels_.end());
  lines_.insert(lines_.end(), below.lines_.begin(), below.lines_.end());
  if (top == 0) kept_.clear();
  for (std::size_t j = 0; j < columns_.size(); ++j) {
    columns_[j].append(std::move(below.columns_[j]), below.numbers_,
                       rows - top);
    // The first rows show which columns are text, and need no memory.
    if (top == 0 && !columns_[j].is_certainly_text(last_data_line_))
      kept_.push_back(j);
  }
  std::erase_if(unresolved_,
                [&](std::size_t j) { return columns_[j].is_format_known(); });
  numbers_.reshape(rows, kept_.size());
  for (std::size_t i = top; i < rows; ++i) {
    for (std::size_t k = 0; k < kept_.size(); ++k)
      numbers_(i, k) = below.numbers_(i - top, kept_[k]);
  }
}

void Rows::remove_notes(Sheet& sheet) {
  if (data_rows_ == 0) check_width();
  const bool has_notes = data_rows_ > 0 && note_.line > 0;
  if (!has_notes && !plan_.options.is_prediction_input) return;
  lines_.resize(data_rows_);
  labels_.resize(data_rows_);
  numbers_.reshape(data_rows_, numbers_.cols());
  for (ColumnBuilder& column : columns_)
    column.truncate_rows(data_rows_, last_data_line_);
  if (!has_notes) return;
  sheet.warnings.push_back(fmt::format(
      "Left out the notes below the table, from {}: {}.",
      format_location(sheet.file, note_.line), quote_text(note_.text)));
}

Sheet Rows::finish() && {
  splitter_.finish();
  Sheet sheet = plan_.outline;
  remove_notes(sheet);
  sheet.numbers = std::move(numbers_);
  for (std::size_t k = 0; k < kept_.size(); ++k)
    sheet.columns[kept_[k]].index = k;
  std::set<Decimal> proven;
  for (const auto& column : columns_)
    proven.insert(column.get_proven_decimal());
  std::vector<ColumnWithSum> numbers;
  for (auto& column : columns_)
    column.resolve_numbers(proven, sheet, numbers);

  const auto [totals, ambiguous_row] =
      find_totals(numbers, labels_, plan_.options);
  if (ambiguous_row) {
    throw InputError(fmt::format(
        "{0} line {1}: the row holds the sums of the others, which may be "
        "chance. Add --skip {1} if it is a total, or --as-is if it is data.",
        sheet.file, lines_[*ambiguous_row]));
  }
  if (!totals.empty()) {
    std::vector<std::string> lines(totals.size(), "line ");
    for (std::size_t k = 0; k < totals.size(); ++k)
      lines[k] += std::to_string(lines_[totals[k]]);
    sheet.warnings.push_back(
        fmt::format("Left out {} of {}: {}.",
                    kit::format_count(totals.size(), "totals row"),
                    sheet.file, kit::format_list(lines)));
  }
  sheet.lines = std::move(lines_);
  sheet.erase_rows(totals);
  for (auto& column : columns_)
    column.finish(sheet);
  return sheet;
}

}  // namespace lanefit::table
