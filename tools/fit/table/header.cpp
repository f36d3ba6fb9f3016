// Where the table starts among a file's first records, and with which names.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "tools/fit/table/layout.hpp"
#include "tools/fit/table/message.hpp"

namespace lanefit::table {
namespace {

bool has_digit(std::string_view text) {
  return std::any_of(text.begin(), text.end(), is_digit);
}

bool is_empty_from(const std::vector<std::string>& cells, std::size_t first) {
  return std::all_of(cells.begin() + static_cast<std::ptrdiff_t>(first),
                     cells.end(), [](const auto& c) { return c.empty(); });
}

// What the ordinary rows look like. It is learned from the later half of the
// records with numbers, which is clear of any title, header and notes.
struct Body {
  std::size_t width = 0;
  std::vector<const Record*> rows;
  // For each column.
  std::vector<bool> numeric;
  std::vector<bool> unitless;

  explicit Body(std::span<const Record> records) {
    std::vector<const Record*> data;
    for (const Record& record : records) {
      if (std::any_of(record.cells.begin(), record.cells.end(), is_number))
        data.push_back(&record);
    }
    records = data.size() < 2
                  ? records.subspan(records.size() / 2)
                  : std::span(data[data.size() / 2], data.back() + 1);
    std::map<std::size_t, std::size_t> widths;
    for (const auto& [line, cells] : records) {
      if (++widths[cells.size()] > widths[width]) width = cells.size();
    }
    for (const Record& record : records) {
      if (record.cells.size() == width) rows.push_back(&record);
    }
    for (std::size_t j = 0; j < width; ++j) {
      const std::size_t numbers = count_cells(j, is_number);
      numeric.push_back(numbers > 0 && numbers >= count_cells(j, is_word));
      const auto has_unit = [](auto s) { return !read_cell(s).unit.empty(); };
      unitless.push_back(count_cells(j, has_unit) == 0);
    }
  }

  std::size_t count_cells(std::size_t j,
                          bool (*test)(std::string_view)) const {
    return std::count_if(rows.begin(), rows.end(), [&](const Record* row) {
      return test(row->cells[j]);
    });
  }
};

// A record's cells in the columns where the body has numbers.
struct CellCounts {
  std::size_t words = 0;
  std::vector<double> numbers;

  CellCounts(const Record& record, const Body& body) {
    for (std::size_t j = 0; j < record.cells.size(); ++j) {
      const bool fits = record.cells.size() == body.width;
      if (fits && !body.numeric[j]) continue;
      const Cell cell = read_cell(record.cells[j]);
      // Over bare numbers, "10 mg" and "2020 sales" are names.
      if (cell.kind == Cell::Kind::word ||
          (fits && body.unitless[j] && !cell.unit.empty())) {
        ++words;
      } else if (cell.kind == Cell::Kind::number) {
        numbers.push_back(cell.value);
      }
    }
  }

  // Numbers that name columns come in order, as doses do.
  bool is_monotonic() const {
    const std::set<double> sorted(numbers.begin(), numbers.end());
    return std::equal(numbers.begin(), numbers.end(), sorted.begin(),
                      sorted.end()) ||
           std::equal(numbers.rbegin(), numbers.rend(), sorted.begin(),
                      sorted.end());
  }

  // Columns are sometimes named 2010, 2015, 2020, or by pandas 0, 1, 2.
  bool may_be_names(std::size_t min_year_count) const {
    bool years = numbers.size() >= min_year_count;
    bool counts = numbers.size() >= 3;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const double n = numbers[i];
      years &= 1900 <= n && n <= 2100 && n == std::floor(n) &&
               (i == 0 || n != numbers[i - 1]);
      counts &= n == static_cast<double>(i);
    }
    return years || counts;
  }
};

// Whether the first record's number in column j is unlike those below it:
// whole among fractions, or clear of them all by twice their usual spacing.
bool is_unlike_rows_below(std::span<const Record> records, std::size_t j) {
  std::vector<double> below;
  std::size_t fractions = 0;
  for (const auto& [line, cells] : records.subspan(1)) {
    if (j >= cells.size() || !is_number(cells[j])) continue;
    fractions +=
        std::fmod(below.emplace_back(read_cell(cells[j]).value), 1) != 0;
  }
  if (below.size() < 3) return false;
  const auto [low, high] = std::minmax_element(below.begin(), below.end());
  const double margin =
      2 * (*high - *low) / static_cast<double>(below.size());
  const double first = read_cell(records[0].cells[j]).value;
  return first < *low - margin || first > *high + margin ||
         (first == std::floor(first) && 4 * fractions > 3 * below.size());
}

// Many a row of data is in order too, so it must also be unlike those below.
bool may_start_with_names(std::span<const Record> records, const Body& body) {
  constexpr std::string_view corner_names =
      "|id|name|subject|sample|patient|participant|group|label|item|product|"
      "country|region|state|city|site|treatment|";
  const std::vector<std::string>& cells = records[0].cells;
  if (records.size() < 2 || cells.size() != body.width) return false;
  const CellCounts first(records[0], body);
  if (first.may_be_names(2))
    return !CellCounts(records[1], body).may_be_names(2);
  if (first.numbers.empty() || !first.is_monotonic()) return false;
  std::size_t unlike_count = 0;
  for (std::size_t j = 0; j < body.width; ++j) {
    unlike_count += is_number(cells[j]) && is_unlike_rows_below(records, j);
    if (!is_word(cells[j]) || cells[j] == body.rows[0]->cells[j]) continue;
    if (is_listed(to_ascii_lowercase(cells[j]), corner_names)) return true;
    // Such as "well" over A1, A2, A3.
    if (!has_digit(cells[j]) &&
        body.count_cells(j, has_digit) == body.rows.size())
      return true;
  }
  const std::size_t count = first.numbers.size();
  if (first.numbers == std::vector{0.0, 1.0})
    return cells[0].empty() || unlike_count == 2;
  return count >= 3 && (3 * unlike_count >= 2 * count || cells[0].empty());
}

// A title has one cell, though a spreadsheet pads it with empty ones.
bool is_title(const Record& record, const Body& body) {
  const std::string& first = record.cells[0];
  return body.width > 1 && is_empty_from(record.cells, 1) &&
         (is_word(first) || !read_cell(first).unit.empty());  // 2020 sales
}

// R and pandas can write row labels with no name above them. Between commas,
// the extra cell may as well be half of an unquoted 1,500.
bool has_row_labels(const Body& body, Separator separator) {
  if (separator == Separator::comma) return false;
  if (body.count_cells(0, is_word) == body.rows.size()) return true;
  for (std::size_t i = 1; i < body.rows.size(); ++i) {
    const double above = read_cell(body.rows[i - 1]->cells[0]).value;
    if (read_cell(body.rows[i]->cells[0]).value != above + 1) return false;
  }
  return body.rows.size() > 1;
}

// The table that starts with `header`, with a name lined up over each column.
Layout make_layout(const Record& header, const Body& body,
                   Separator separator) {
  std::vector<std::string> names = header.cells;
  const auto ends_like_header = [&](const Record* row) {
    return is_empty_from(row->cells, names.size());
  };
  if (names.size() > body.width) {
    if (is_empty_from(names, body.width)) {
      names.resize(body.width);
    } else if (names[0] == "#" && names.size() == body.width + 1) {
      names.erase(names.begin());  // as NumPy's savetxt writes a header
    }
  } else if (std::all_of(body.rows.begin(), body.rows.end(),
                         ends_like_header)) {
    names.resize(body.width);
  } else if (names.size() + 1 == body.width &&
             has_row_labels(body, separator)) {
    names.insert(names.begin(), "");
  }
  return {header.line, names.size(), names, names.size() == body.width};
}

std::size_t count_distinct_words(const std::vector<std::string>& names) {
  std::set<std::string_view> words;
  for (const std::string& name : names) {
    if (is_word(name)) words.insert(name);
  }
  // An empty corner, over the rows' labels, is as good as a name.
  return words.size() + (names[0].empty() && words.size() > 1 ? 1 : 0);
}

// There may be several rows of words: details, group names or units. The
// header is the one that fits the rows and tells the most columns apart.
Layout choose_best_layout(std::vector<Layout> candidates) {
  const auto has_wrong_width = [](const Layout& start) {
    return !start.has_matching_width;
  };
  if (std::all_of(candidates.begin(), candidates.end(), has_wrong_width))
    return candidates.back();
  std::erase_if(candidates, has_wrong_width);

  Layout best = candidates.back();
  for (std::size_t i = candidates.size() - 1; i-- > 0;) {
    const Layout& above = candidates[i];
    if (count_distinct_words(above.names) >
        count_distinct_words(best.names)) {
      best = above;
    } else if (count_distinct_words(above.names) ==
                   count_distinct_words(best.names) &&
               above.line + 1 == best.line) {
      best.ambiguity = fmt::format(
          "lines {0} and {1} could each hold the column names. Add --skip "
          "{1} if they are on line {0}, or --header {1} if not.",
          above.line, best.line);
    }
  }
  return best;
}

Layout make_headerless_layout(std::span<const Record> records,
                              const Body& body) {
  while (records.size() > 1 && is_title(records[0], body)) {
    records = records.subspan(1);
  }
  Layout start{.line = records[0].line, .width = body.width};
  if (may_start_with_names(records, body)) {
    start.ambiguity = fmt::format(
        "line {0} could be column names or a row of data. Add --header {0} "
        "if it is names, or --header 0 if the file has none.",
        start.line);
  }
  const std::vector<std::string>& cells = records[0].cells;
  for (std::size_t j = 0; cells.size() == body.width && j < body.width; ++j) {
    if (!body.numeric[j] || !is_word(cells[j])) continue;
    start.ambiguity = fmt::format(
        "line {0}, column {1}: {2} is not a number. Correct it or, if this "
        "line holds the column names, add --header {0}.",
        start.line, j + 1, quote_text(cells[j]));
    break;
  }
  return start;
}

}  // namespace

Layout find_start(const std::vector<Record>& records, Separator separator,
                  std::optional<bool> has_header) {
  const Body body(records);
  if (has_header == false) return {records[0].line, body.width};
  if (has_header == true) return make_layout(records[0], body, separator);

  const std::size_t numeric_columns =
      std::count(body.numeric.begin(), body.numeric.end(), true);
  std::vector<Layout> candidates;
  for (const Record& record : records) {
    if (is_title(record, body)) continue;
    if (numeric_columns == 0) return make_layout(record, body, separator);
    const CellCounts counts(record, body);
    if (counts.words > counts.numbers.size() ||
        (counts.words > 0 && counts.may_be_names(1))) {
      candidates.push_back(make_layout(record, body, separator));
    }
    // The data has begun, unless this is a lone figure such as "Rows:,8,,".
    const bool full = 2 * counts.numbers.size() > numeric_columns;
    const bool fits = record.cells.size() == body.width;
    if (fits && counts.words == 0 && (full || !candidates.empty())) break;
  }
  return candidates.empty() ? make_headerless_layout(records, body)
                            : choose_best_layout(std::move(candidates));
}

}  // namespace lanefit::table
