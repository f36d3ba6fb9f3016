#include "tools/fit/table/lines.hpp"

#include <algorithm>
#include <istream>

#include "tools/fit/table/message.hpp"

namespace lanefit::table {
namespace {

// Where to end a block: after its last whole line or, if that seems to lie
// inside a quoted cell, before the line on which the cell opens.
std::size_t find_block_end(std::string_view text) {
  text.remove_suffix(text.ends_with('\r') ? 1 : 0);  // half a CRLF, perhaps
  text = text.substr(0, text.find_last_of("\r\n") + 1);
  if (text.find('"') == text.npos) return text.size();
  unsigned char quotes = 0;  // a byte is the quickest to count in
  for (const char c : text)
    quotes += c == '"' ? 1 : 0;
  const std::size_t opening = text.find_last_of("\r\n", text.rfind('"')) + 1;
  return quotes % 2 == 1 && opening > 0 ? opening : text.size();
}

}  // namespace

void check_file_size(std::string_view file, std::uint64_t bytes) {
  if (bytes <= max_file_bytes) return;
  throw InputError(
      fmt::format("{} is larger than the limit of {} GiB. Fit a sample of "
                  "its rows.",
                  file, max_file_bytes >> 30));
}

void LineReader::read_block(Block& block) {
  block.lines.clear();
  block.bytes.resize(std::max(block.bytes.size(), rest_.size()));
  std::copy(rest_.begin(), rest_.end(), block.bytes.begin());
  std::string_view text(block.bytes.data(), rest_.size());
  std::size_t end = 0;
  while (end == 0 && !at_end_) {
    const std::size_t kept = text.size();
    const std::size_t count = std::max(options_.block_bytes, kept);
    block.bytes.resize(kept + count);
    at_end_ = !input_.read(&block.bytes[kept], std::streamsize(count));
    if (input_.bad()) throw InputError(file_ + " could not be read.");
    check_file_size(file_, bytes_ += input_.gcount());
    text = {block.bytes.data(), kept + input_.gcount()};
    end = at_end_ ? text.size() : find_block_end(text);
    // A line past the limit is handed on unfinished, to be refused.
    if (end == 0 && text.size() > max_row_bytes + 1) end = text.size();
  }
  rest_.assign(text.begin() + end, text.end());
  text = text.substr(0, end);

  if (options_.on_progress) options_.on_progress(bytes_);
  const std::string_view head = text.substr(0, lines_ == 0 ? 4 : 0);
  if (head == "PK\x03\x04" || head == "\xD0\xCF\x11\xE0") {  // xlsx, xls
    throw InputError(file_ +
                     " is a workbook or an archive, not text. Open it and "
                     "save the sheet as \"CSV UTF-8\".");
  }
  if (head.starts_with("\uFEFF")) text.remove_prefix(3);  // byte-order mark
  split_numbered_lines(text, block.lines);

  std::size_t named = options_.header_line.value_or(0);
  for (const auto& range : options_.skip)
    named = std::max(named, range.first);
  if (!at_end_ || named <= lines_) return;
  throw InputError(fmt::format("{} has only {}; check --header and --skip.",
                               file_, kit::format_count(lines_, "line")));
}

void LineReader::split_numbered_lines(std::string_view text,
                                      std::vector<Line>& out) {
  // The next of each is remembered, so that a file with one kind of line end
  // is not searched for the other kind at every line.
  std::size_t lf = text.find('\n');
  std::size_t cr = text.find('\r');
  const auto contains_line = [this](const auto& range) {
    return range.first <= lines_ && lines_ <= range.second;
  };
  for (std::size_t start = 0; start < text.size();) {
    if (lf < start) lf = text.find('\n', start);
    if (cr < start) cr = text.find('\r', start);
    const std::size_t end = std::min({lf, cr, text.size()});
    ++lines_;
    if (std::none_of(options_.skip.begin(), options_.skip.end(),
                     contains_line))
      out.push_back({lines_, text.substr(start, end - start)});
    start = end + (end == cr && end + 1 == lf ? 2 : 1);
  }
  if (lines_ <= max_lines) return;
  throw InputError(fmt::format("{} has more than the limit of {}.", file_,
                               kit::format_count(max_lines, "line")));
}

}  // namespace lanefit::table
