// Bytes into blocks of lines. The file is read once and in order, so a pipe
// serves as well as a disk and the text never has to fit in memory.
#pragma once

#include <iosfwd>

#include "tools/fit/table/sheet.hpp"

namespace lanefit::table {

// Throws InputError if a file of this size is past the limit.
void check_file_size(std::string_view file, std::uint64_t bytes);

struct Line {
  std::size_t number = 0;  // from 1
  std::string_view text;   // without its LF, CRLF or CR
};

struct Block {
  std::vector<char> bytes;
  std::vector<Line> lines;  // views of `bytes`; none that the user skips
};

class LineReader {
 public:
  LineReader(std::istream& input, std::string file, ReadOptions options)
      : input_(input), file_(std::move(file)), options_(std::move(options)) {}

  void read_block(Block& block);  // reuses its memory; throws InputError
  bool is_at_end() const { return at_end_; }

 private:
  void split_numbered_lines(std::string_view text, std::vector<Line>& out);

  std::istream& input_;
  std::string file_;
  ReadOptions options_;
  std::vector<char> rest_;  // read, but not yet part of a block
  std::size_t lines_ = 0;
  std::uint64_t bytes_ = 0;
  bool at_end_ = false;
};

}  // namespace lanefit::table
