#include "kit/page/table_layout.hpp"

#include <algorithm>
#include <optional>

#include "kit/page/wrap.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit::page {
namespace {

constexpr std::size_t max_word_width = 24;  // a longer word may be split

struct Column {
  std::size_t width = 1;
  std::size_t min_width = 1;
  bool numeric = false;
};

Column measure_column(const Table& table, std::size_t j,
                      const TextOptions& style) {
  Column column{.numeric = is_numeric(table, j)};
  const auto include_cell = [&](const std::string& cell, bool may_wrap) {
    const std::size_t full =
        wrap_markup(cell, std::string::npos, style)[0].width;
    const std::size_t word =
        std::min(measure_longest_word(cell, style), max_word_width);
    column.width = std::max(column.width, full);
    column.min_width = std::max(column.min_width, may_wrap ? word : full);
  };
  include_cell(table.header[j], true);
  for (const auto& row : table.rows) {
    include_cell(row[j], !column.numeric);
  }
  return column;
}

// Narrows the widest columns until the table fits, if it can.
std::optional<std::vector<Column>> fit_columns(const Table& table,
                                               std::size_t width,
                                               const TextOptions& style) {
  std::vector<Column> columns;
  std::size_t total_width = 0;
  std::size_t min_width = 0;
  for (std::size_t j = 0; j < table.header.size(); ++j) {
    Column& column = columns.emplace_back(measure_column(table, j, style));
    column.width = std::min(column.width, width);
    total_width += column.width + panel_gap;
    min_width += column.min_width + panel_gap;
  }
  if (min_width > width + panel_gap) {
    return std::nullopt;
  }
  const auto get_shrink_priority = [](const Column& column) {
    return column.width > column.min_width ? column.width : 0;
  };
  for (; total_width > width + panel_gap; --total_width) {
    --std::ranges::max_element(columns, {}, get_shrink_priority)->width;
  }
  return columns;
}

void append_row(const std::vector<std::string>& row,
                const std::vector<Column>& columns, const TextOptions& style,
                std::vector<std::string>& lines) {
  std::vector<Panel> cells(columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const Column& column = columns[j];
    cells[j] = {wrap_markup(row[j], column.width, style), column.width,
                column.numeric};
  }
  std::ranges::move(join_panels(cells), std::back_inserter(lines));
}

// Each row as a block of "heading: value" lines.
std::vector<std::string> lay_out_records(const Table& table,
                                         std::size_t width,
                                         const TextOptions& style) {
  std::vector<std::string> lines;
  for (const auto& row : table.rows) {
    for (std::size_t j = 0; j < row.size(); ++j) {
      const std::string& heading = table.header[j];
      const std::string entry =
          heading + (heading.empty() ? "" : ": ") + row[j];
      for (const Line& line : wrap_markup(entry, width - panel_gap, style)) {
        lines.push_back(repeat_text(" ", j == 0 ? 0 : panel_gap) + line.text);
      }
    }
  }
  return lines;
}

}  // namespace

bool is_numeric(const Table& table, std::size_t column) {
  std::size_t numbers = 0;
  std::size_t others = 0;
  for (const auto& row : table.rows) {
    const std::string cell = to_ascii(row[column]);
    const std::size_t start = cell.find_first_not_of("+-$~<. ");
    if (start != std::string::npos) {
      const bool number = cell[start] >= '0' && cell[start] <= '9' &&
                          std::count(cell.begin(), cell.end(), ' ') <= 1;
      ++(number ? numbers : others);
    }
  }
  return numbers > others;
}

std::vector<std::string> lay_out_table(const Table& table, std::size_t width,
                                       const TextOptions& style) {
  const auto columns = fit_columns(table, width, style);
  if (!columns) {
    return lay_out_records(table, width, style);
  }
  std::vector<std::string> lines;
  append_row(table.header, *columns, style, lines);
  std::string rule;
  for (const Column& column : *columns) {
    rule += repeat_text(" ", rule.empty() ? 0 : panel_gap) +
            repeat_text("─", column.width);
  }
  lines.push_back(format_faint(rule, style));
  for (const auto& row : table.rows) {
    append_row(row, *columns, style, lines);
  }
  return lines;
}

}  // namespace lanefit::kit::page
