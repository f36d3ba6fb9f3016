// Reads a table as people really save one. Where a file could mean two
// things, it says so instead of guessing.
//
// The work is a pipeline, one file to a stage: lines → records → rows → cells
// → columns. layout and header examine the first lines; decimals and totals
// need the last.
//
//   Reader reader(stream, "houses.csv");
//   Sheet sheet = std::move(reader).read();
#pragma once

#include <deque>

#include "tools/fit/table/rows.hpp"

namespace lanefit::table {

// Both steps throw InputError.
class Reader {
 public:
  // Reads far enough to know the columns.
  Reader(std::istream& input, std::string_view file,
         const ReadOptions& options = {});

  // Everything but the rows.
  const Sheet& outline() const { return plan_.outline; }

  // Reads the rows. `expected` is empty or has an entry for each column.
  Sheet read(std::vector<Expectation> expected = {}) &&;

 private:
  std::vector<Line> read_sample();
  void fetch_block(Block& block);

  ReadPlan plan_;
  LineReader lines_;
  std::deque<Block> blocks_;  // read, but not yet among the rows
};

}  // namespace lanefit::table
