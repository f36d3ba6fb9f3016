// Whatever the bytes, the reader gives a well-formed sheet or an InputError,
// the same from small blocks on several threads as from one block, and no
// message can carry an escape sequence. docs/fitting-your-data.md says how to
// run this.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <set>
#include <sstream>

#include "kit/text/text.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/table/reader.hpp"

using namespace lanefit::table;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void require_printable(const std::string& message) {
  require(lanefit::kit::make_printable(message) == message);
}

void require_well_formed(const Sheet& sheet) {
  std::set<std::string> names;
  for (const Column& column : sheet.columns) {
    require(!column.name.empty() && names.insert(column.name).second);
    const bool is_text = column.kind == Column::Kind::text;
    const ColumnView values = sheet.values(column);
    require(values.size() == (column.error.empty() ? sheet.rows() : 0));
    require(!is_text || !column.error.empty());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double value = values[i];
      require(!std::isinf(value) && !(column.complete && std::isnan(value)));
      if (column.kind == Column::Kind::categories && !std::isnan(value)) {
        require(value < static_cast<double>(column.labels.size()));
      }
    }
    require_printable(column.error);
    require_printable(column.remark);
  }
  for (std::size_t i = 1; i < sheet.rows(); ++i) {
    require(sheet.lines[i - 1] < sheet.lines[i]);
  }
  for (const std::string& warning : sheet.warnings) {
    require_printable(warning);
  }
}

void require_same(const Sheet& a, const Sheet& b) {
  require(a.lines == b.lines && a.warnings == b.warnings);
  const auto is_same = [](double x, double y) {
    return x == y || (std::isnan(x) && std::isnan(y));
  };
  for (std::size_t j = 0; j < a.columns.size(); ++j) {
    const Column& x = a.columns[j];
    const Column& y = b.columns.at(j);
    require(x.kind == y.kind && x.labels == y.labels && x.remark == y.remark);
    require(x.error.empty() == y.error.empty());
    for (std::size_t i = 0; i < a.values(x).size(); ++i)
      require(is_same(a.values(x)[i], b.values(y)[i]));
  }
}

std::optional<Sheet> try_read_sheet(const std::string& text,
                                    const ReadOptions& options) {
  std::istringstream input(text);
  try {
    Expectation first{.categories = text.size() % 5 == 0,
                      .dates = text.size() % 5 == 1};
    if (text.size() % 11 == 0) first.missing = {"-9", "x"};
    Sheet sheet = Reader(input, "fuzz.csv", options).read({first});
    require_well_formed(sheet);
    return sheet;
  } catch (const InputError& error) {
    require_printable(error.what());
    return std::nullopt;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size) {
  // The size picks the options, so that any table serves as a seed.
  ReadOptions options{.decimal = static_cast<Decimal>(size % 3),
                      .is_prediction_input = size % 2 == 0};
  if (size % 7 < 3) options.header_line = size % 7;
  if (size % 13 == 0) options.skip = {{2, 3}};
  options.as_is = size % 17 == 0;
  const std::string text(data, data + size);
  options.block_bytes = size + 1;
  const std::optional<Sheet> whole = try_read_sheet(text, options);

  options.threads = 2;
  options.block_bytes = 1 + size / (2 + size % 6);
  const std::optional<Sheet> in_blocks = try_read_sheet(text, options);
  require(whole.has_value() == in_blocks.has_value());
  if (whole && in_blocks) require_same(*whole, *in_blocks);
  return 0;
}
