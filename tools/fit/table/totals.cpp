#include "tools/fit/table/totals.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace lanefit::table {
namespace {

double get_or_zero(ColumnView column, std::size_t row) {
  return std::isnan(column[row]) ? 0.0 : column[row];
}

// A spreadsheet works with more digits than it shows.
bool is_near(double value, double expected, double tolerance = 1e-3) {
  return expected != 0 &&
         std::abs(value - expected) <= tolerance * std::abs(expected);
}

struct ColumnSums {
  ColumnView column;
  double sum = 0.0;  // of the rows that are data, as far as is known
  double count = 0.0;
  double labelled = 0.0;  // the part of `sum` in rows that say "total"
  double section = 0.0;   // the rows since the last total

  void add_row(std::size_t row, Label label, double sign = 1.0) {
    if (std::isnan(column[row])) return;
    sum += sign * column[row];
    count += sign;
    if (label >= Label::has_total) labelled += sign * column[row];
  }
};

// How many numbers a row has, and which of them summarize other rows.
struct Match {
  std::size_t numbers = 0;
  std::size_t means = 0;
  std::vector<ColumnView> sums;

  Match(const std::vector<ColumnSums>& column_sums, std::size_t row,
        std::size_t footer, bool has_total_label) {
    for (const auto& [column, sum, count, labelled, section] : column_sums) {
      if (std::isnan(column[row])) continue;
      ++numbers;
      const double value = column[row];
      const double others = sum - (row < footer ? value : 0);
      means += is_near(value, others / (count - (row < footer)), 2e-2);
      // A mean may follow a total, and subtotals may stand among the rows.
      if (is_near(value, others) ||
          (row + 2 == footer &&
           is_near(value, others - get_or_zero(column, row + 1))) ||
          (has_total_label &&
           (is_near(value, section) || is_near(value, sum - labelled)))) {
        sums.push_back(column);
      }
    }
  }

  bool is_all_sums() const { return numbers > 0 && sums.size() == numbers; }
  bool is_half_sums() const {
    return numbers > 0 && 2 * sums.size() >= numbers;
  }
  bool is_mostly_sums() const {
    return sums.size() > std::max<std::size_t>(numbers / 2, 1);
  }
};

// A match that says nothing: a 1 below one other 1, as in an experiment, or a
// term of 1, 2, 4 … 1024, which is all but the sum of the smaller ones.
bool is_trivial(ColumnView column, std::size_t row) {
  const auto count_matches = [&](double fraction) {
    std::size_t matches = 0;
    for (std::size_t i = 0; i < column.size(); ++i)
      matches += column[i] == fraction * column[row];
    return matches;
  };
  return count_matches(1) > 1 ||
         (count_matches(0.5) == 1 && count_matches(0.25) == 1 &&
          count_matches(0.125) == 1);
}

// Small whole numbers match easily. Columns in proportion, such as a dose and
// its response, add up together or not at all, and are one coincidence.
std::size_t count_coincidences(std::vector<ColumnView> sums,
                               std::size_t row) {
  std::erase_if(sums, [&](ColumnView column) {
    return std::abs(column[row]) < 10 && std::fmod(column[row], 1) == 0;
  });
  const auto is_not_proportional = [&](ColumnView a) {
    const ColumnView b = sums[0];
    double difference = 0.0;
    for (std::size_t i = 0; i < a.size(); ++i)
      difference +=
          std::abs(get_or_zero(a, i) / a[row] - get_or_zero(b, i) / b[row]);
    return difference > 0.05;
  };
  return 1 + std::count_if(sums.begin(), sums.end(), is_not_proportional);
}

// Where the labelled rows that close the table begin. A long run of them is
// no footer: some tables say "All" or "Total" on every row.
std::size_t find_footer_start(const std::vector<Label>& labels) {
  const auto last = std::find(labels.rbegin(), labels.rend(), Label::none);
  const bool closes = last != labels.rend() && last - labels.rbegin() <= 10;
  return closes ? labels.rend() - last : labels.size();
}

}  // namespace

Label classify_label(std::string_view word) {
  if (word.ends_with(':') || word.ends_with('.')) word.remove_suffix(1);
  if (word.size() > 80) return Label::none;
  const std::string label = to_ascii_lowercase(word);
  if (is_listed(label,
                "|total|totals|grand total|subtotal|sub-total|sum|"
                "summe|gesamt|insgesamt|totale|totaal|totalt|"))
    return Label::total;
  if (label.starts_with("total ") || label.starts_with("total(") ||
      label.ends_with(" total"))
    return Label::has_total;
  if (is_listed(label, "|average|avg|mean|all|overall|"))
    return Label::overall;
  const auto statistics =
      "|median|min|minimum|max|maximum|count|sd|std|"
      "stdev|std dev|standard deviation|";
  return is_listed(label, statistics) ? Label::statistic : Label::none;
}

// "Total" is also a brand of fuel, "Average" a grade and "Max" a name, so
// each row is judged by its own numbers and by where it stands.
Totals find_totals(const std::vector<ColumnWithSum>& columns,
                   const std::vector<Label>& labels,
                   const ReadOptions& options) {
  const std::size_t footer = find_footer_start(labels);
  bool has_known_sums = std::count(labels.begin(), labels.end(),
                                   Label::none) == std::ssize(labels);
  for (const auto& [column, sum] : columns)
    has_known_sums = has_known_sums && !std::isnan(sum);
  std::vector<ColumnSums> column_sums;
  column_sums.reserve(columns.size());
  for (const auto& [column, sum] : columns)
    column_sums.push_back(has_known_sums
                              ? ColumnSums{column, sum, double(column.size())}
                              : ColumnSums{column});
  for (std::size_t i = 0; !has_known_sums && i < footer; ++i) {
    for (ColumnSums& sums_of_column : column_sums)
      sums_of_column.add_row(i, labels[i]);
  }
  Totals totals;
  std::set<Label> duplicate_labels;  // labels that ordinary rows have borne
  std::size_t section_start = 0;

  const auto is_summary_row = [&](std::size_t row) {
    const Label label = labels[row];
    Match match(column_sums, row, footer, label >= Label::has_total);
    // After the closing total come only more summaries.
    if (section_start > footer ||
        (row > 0 && section_start == row && row + 1 >= footer)) {
      if ((label != Label::none && row >= footer) ||
          (match.means > 1 && match.means == match.numbers))
        return true;
    }
    // One row's total repeats all of it. Among duplicate labels, a sum can be
    // chance.
    const bool of_one_row = row == section_start + 1 && row < footer;
    const bool is_duplicate_label =
        label == Label::total && duplicate_labels.contains(label);
    const bool enough =
        is_duplicate_label ? match.is_mostly_sums() : match.is_half_sums();
    if (label >= Label::has_total &&
        (match.is_all_sums() || (enough && !of_one_row)))
      return true;
    if (options.is_prediction_input) return false;
    // A "Total" of rates is neither their sum nor their plain mean.
    if (row >= footer && label >= Label::overall &&
        !duplicate_labels.contains(label) &&
        (label == Label::total || 2 * match.means > match.numbers))
      return true;

    // With no label, it must come first or last, and sum four rows or more.
    const bool at_edge =
        row == 0 ? match.is_all_sums() : row >= 4 && row + 2 >= footer;
    if (options.as_is || !at_edge || labels.size() <= 4) return false;
    std::erase_if(match.sums,
                  [&](ColumnView c) { return is_trivial(c, row); });
    if (!match.is_mostly_sums()) return false;
    constexpr std::size_t max_rows_for_chance = 20;
    if (footer > max_rows_for_chance ||
        count_coincidences(match.sums, row) >= (match.is_all_sums() ? 2 : 3))
      return true;
    totals.ambiguous_row = row;
    return false;
  };

  for (std::size_t row = 0, summed = 0; row < labels.size(); ++row) {
    if (labels[row] == Label::none && row > 0 && row + 2 < footer) continue;
    for (; labels[row] >= Label::has_total && summed < row; ++summed) {
      for (ColumnSums& a : column_sums)
        a.section += get_or_zero(a.column, summed);
    }
    const bool is_total = is_summary_row(row);
    for (ColumnSums& sums_of_column : column_sums) {
      if (is_total) sums_of_column.section = 0.0;
      if (is_total && row < footer)
        sums_of_column.add_row(row, labels[row], -1);
      if (!is_total && row >= footer)
        sums_of_column.add_row(row, labels[row]);
    }
    if (is_total) {
      totals.rows.push_back(row);
      summed = section_start = row + 1;
    } else {
      duplicate_labels.insert(labels[row]);
    }
  }
  return totals;
}

}  // namespace lanefit::table
