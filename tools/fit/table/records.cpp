#include "tools/fit/table/records.hpp"

#include <csv.h>

#include <algorithm>

#include "tools/fit/table/message.hpp"
#include "tools/fit/table/sheet.hpp"

namespace lanefit::table {
namespace {

// Without CSV_STRICT, a stray quotation mark swallows the rows after it.
constexpr unsigned char lenient = CSV_REPALL_NL;
constexpr unsigned char strict = CSV_REPALL_NL | CSV_STRICT;

constexpr std::string_view unclosed_quote_message =
    "a quotation mark opens here and is not closed. Close it or remove it.";

}  // namespace

bool is_blank(Cells cells) {
  return std::all_of(cells.begin(), cells.end(), [](std::string_view cell) {
    return cell.empty() ||
           (cell.size() >= 3 && cell.find_first_not_of("-=:`") == cell.npos);
  });
}

RecordSplitter::RecordSplitter(Separator separator, std::string file)
    : separator_(separator),
      file_(std::move(file)),
      parser_(new csv_parser, [](csv_parser* parser) {
        csv_free(parser);
        delete parser;
      }) {
  csv_init(parser_.get(), strict);
  csv_set_delim(parser_.get(), get_delimiter(separator));
  // libcsv grows its buffer by this much at a time, 128 bytes unless told.
  csv_set_blk_size(parser_.get(), std::size_t{64} << 10);
}

bool RecordSplitter::feed_line(std::string_view line, std::size_t number) {
  if (complete_) {
    text_.clear();
    ends_.clear();
    first_line_ = number;
    bytes_ = 0;
  }
  bytes_ += line.size();
  if (line.size() > max_row_bytes)
    throw_input_error(fmt::format(
        "the line is longer than the limit of {} MiB.", max_row_bytes >> 20));
  if (bytes_ + (number - first_line_) > max_row_bytes)
    throw_input_error(unclosed_quote_message);
  if (line.find('\0') != line.npos)
    throw_input_error(
        "a zero byte is not text. Save the file as \"CSV UTF-8\".");
  if (is_aligned(separator_)) line = convert_gaps_to_tabs(line);

  cells_.clear();
  if (complete_ && line.find('"') == line.npos) {
    const char delimiter = get_delimiter(separator_);
    for (std::size_t start = 0, end = 0; end != line.npos; start = end + 1) {
      end = line.find(delimiter, start);
      cells_.push_back(trim_whitespace(line.substr(start, end - start)));
    }
  } else {
    parse_text(line, number);
    complete_ = false;
    parse_text("\n", number);
    if (!complete_) return false;
    for (std::size_t start = 0; const std::size_t end : ends_) {
      cells_.push_back(trim_whitespace({text_.data() + start, end - start}));
      start = end;
    }
  }
  if (cells_.size() <= max_columns) return true;
  throw_input_error("more than the limit of " +
                    kit::format_count(max_columns, "column") + ".");
}

void RecordSplitter::finish() const {
  if (!complete_) throw_input_error(unclosed_quote_message);
}

// libcsv knows one-byte separators only, so each gap becomes one tab.
std::string_view RecordSplitter::convert_gaps_to_tabs(std::string_view line) {
  const std::size_t min_gap = separator_ == Separator::space ? 1 : 2;
  bool in_quotation = !complete_;
  converted_line_.clear();
  line = trim_whitespace(line);
  for (std::size_t i = 0; i < line.size();) {
    std::size_t end = std::min(line.find_first_not_of(" \t", i), line.size());
    const bool gap = !in_quotation && (end - i >= min_gap || line[i] == '\t');
    if (line[i] == '"') in_quotation = !in_quotation;
    end = std::max(end, i + 1);
    converted_line_ += gap ? "\t" : line.substr(i, end - i);
    i = end;
  }
  return converted_line_;
}

void RecordSplitter::parse_text(std::string_view text, std::size_t number) {
  while (true) {
    text.remove_prefix(parse_prefix(text));
    if (text.empty()) return;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_->quoted != 0) {
      throw_input_error(
          number != first_line_
              ? unclosed_quote_message
              : "text follows the closing quotation mark. Inside a quoted "
                "cell, write \" as \"\".");
    }
    // In an unquoted cell, such as 12" pipe, the mark is only a character.
    csv_set_opts(parser_.get(), lenient);
    text.remove_prefix(parse_prefix(text.substr(0, 1)));
    csv_set_opts(parser_.get(), strict);
  }
}

// Returns how many bytes libcsv accepted.
std::size_t RecordSplitter::parse_prefix(std::string_view text) {
  const auto end_cell = [](void* cell, std::size_t size, void* splitter) {
    auto& self = *static_cast<RecordSplitter*>(splitter);
    self.text_.append(static_cast<const char*>(cell), size);
    self.ends_.push_back(self.text_.size());
  };
  const auto end_record = [](int, void* splitter) {
    static_cast<RecordSplitter*>(splitter)->complete_ = true;
  };
  return csv_parse(parser_.get(), text.data(), text.size(), end_cell,
                   end_record, this);
}

void RecordSplitter::throw_input_error(std::string_view what) const {
  const bool is_quoted = parser_->quoted != 0;
  throw InputError(fmt::format(
      "{}{}: {}", format_location(file_, first_line_),
      is_quoted ? fmt::format(", column {}", ends_.size() + 1) : "", what));
}

}  // namespace lanefit::table
