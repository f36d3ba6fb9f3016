#include "tools/fit/table/column_builder.hpp"

#include "tools/fit/table/message.hpp"

namespace lanefit::table {
namespace {

// Enough to find a stray word among the labels of many subtotal rows.
constexpr std::size_t max_stored_words = 64;
// So few different words among numbers are stand-ins, as "tbd" and "<0.5".
constexpr std::size_t max_placeholders = 3;
// A column with this many different units is text, such as street addresses.
constexpr std::size_t max_stored_units = 16;

// A column with a gap comes out of pandas as 1.0, 2.0; it still means 1, 2.
std::string_view strip_zero_fraction(std::string_view label) {
  const std::size_t point = label.find_first_not_of("-0123456789");
  const bool whole = point != 0 && point != label.npos &&
                     (label[point] == '.' || label[point] == ',') &&
                     label.substr(point + 1) == "0";
  return whole ? label.substr(0, point) : label;
}

}  // namespace

Cell::Kind ColumnBuilder::add(std::string_view text, std::size_t line,
                              std::size_t row, double& value) {
  if (is_declared_missing(text)) text = "";
  // Among labels, NA may be North America, or "no pool".
  if (expected_.categories && !text.empty()) {
    value = encode_label(strip_zero_fraction(text), line);
    ++formatted_count_;
    return Cell::Kind::word;
  }
  const Cell cell = expected_.dates ? read_date(text) : read_cell(text);
  value = cell.kind == Cell::Kind::number ? cell.value : NAN;
  if (cell.kind == Cell::Kind::number) add_number(cell, text, line, row);
  formatted_count_ += cell.kind != Cell::Kind::number || !cell.unit.empty();
  if (cell.kind == Cell::Kind::infinity)
    classes_[infinite].record(text, line);
  if (cell.kind == Cell::Kind::missing && !missing_spellings_.contains(text))
    missing_spellings_.emplace(text);
  if (cell.kind != Cell::Kind::word) return cell.kind;
  text = text.substr(0, 256);
  if (++word_count_ <= max_stored_words)
    first_words_.push_back({line, std::string(text)});
  if (distinct_words_.size() <= max_placeholders &&
      !distinct_words_.contains(text))
    distinct_words_.emplace(text);
  return cell.kind;
}

double ColumnBuilder::encode_label(std::string_view label, std::size_t line) {
  auto known = codes_.find(label);
  if (known == codes_.end()) {
    known = codes_.emplace(label, codes_.size()).first;
    labels_.push_back({line, std::string(label)});
  }
  return static_cast<double>(known->second);
}

void ColumnBuilder::add_number(const Cell& cell, std::string_view text,
                               std::size_t line, std::size_t row) {
  classes_[cell.unit.empty() ? bare : with_unit].record(text, line);
  if (!cell.unit.empty() && units_.size() < max_stored_units)
    units_[std::string(cell.unit)].record(text, line);
  if (!cell.currency.empty())
    currencies_[std::string(cell.currency)].record(text, line);
  if (cell.decimal == Decimal::point) classes_[points].record(text, line);
  if (cell.decimal == Decimal::comma) classes_[commas].record(text, line);
  if (cell.ambiguous) {
    const bool comma = std::abs(cell.value) >= 1000;
    classes_[comma ? either_comma : either_point].record(text, line);
    if (ambiguous_.size() <= row) ambiguous_.resize(row + 256);
    ambiguous_[row] = 1;
    all_round_ = all_round_ &&
                 text.find("00", text.find_first_of(".,") + 2) != text.npos;
  }
}

void ColumnBuilder::append(ColumnBuilder&& below, Matrix& block,
                           std::size_t rows) {
  below.classes_[bare].count = rows - below.formatted_count_;
  std::vector<double> codes;
  for (const LocatedText& label : below.labels_) {
    codes.push_back(encode_label(label.text, label.line));
    if (labels_.size() <= max_categories) continue;
    throw InputError(format_cell_error(
        label, "is past the limit of " +
                   kit::format_count(max_categories, "different value") +
                   ". A column of names or identifiers is better left "
                   "out of --categories."));
  }
  for (std::size_t i = 0; !codes.empty() && i < rows; ++i) {
    double& code = block(i, column_index_);
    if (!std::isnan(code)) code = codes[static_cast<std::size_t>(code)];
  }
  for (std::size_t k = 0; k < classes_.size(); ++k)
    classes_[k].append(below.classes_[k]);
  for (const auto& [unit, cell_class] : below.units_) {
    if (units_.size() < max_stored_units) units_[unit].append(cell_class);
  }
  for (const auto& [sign, cell_class] : below.currencies_)
    currencies_[sign].append(cell_class);
  word_count_ += below.word_count_;
  for (const LocatedText& word : below.first_words_) {
    if (first_words_.size() < max_stored_words) first_words_.push_back(word);
  }
  if (distinct_words_.size() <= max_placeholders)
    distinct_words_.merge(below.distinct_words_);
  missing_spellings_.merge(below.missing_spellings_);
  all_round_ = all_round_ && below.all_round_;
  if (!has_class(points) && !below.ambiguous_.empty()) {
    ambiguous_.resize(row_count_);
    ambiguous_.insert(ambiguous_.end(), below.ambiguous_.begin(),
                      below.ambiguous_.end());
  }
  double sum = sum_;  // in a register, and while the block is in the cache
  for (std::size_t i = 0; i < rows; ++i)
    sum += block(i, column_index_);
  sum_ = sum;
  row_count_ += rows;
}

bool ColumnBuilder::is_certainly_text(std::size_t line) const {
  return word_count_ > max_stored_words && first_words_.back().line <= line;
}

void ColumnBuilder::truncate_rows(std::size_t rows, std::size_t last_line) {
  row_count_ = rows;
  const auto is_past_end = [&](const LocatedText& w) {
    return w.line > last_line;
  };
  if (std::erase_if(first_words_, is_past_end) == 0) return;
  word_count_ = first_words_.size();
  distinct_words_.clear();
  for (const LocatedText& w : first_words_)
    distinct_words_.insert(w.text);
}

// The majority decides, so a bad cell cannot turn numbers into text; nor can
// a few words, such as "unknown", however often they come. Cells such as 12
// kg are numbers if they agree on the unit.
bool ColumnBuilder::holds_numbers() const {
  std::size_t matching_count = classes_[bare].count;
  const std::size_t distinct_count =
      std::max<std::size_t>(distinct_words_.size(), 1);
  if (distinct_count <= max_placeholders && matching_count > distinct_count)
    return true;
  for (const auto& [unit, cell_class] : units_) {
    if (units_.size() == max_stored_units) break;
    matching_count = std::max(matching_count, cell_class.count);
  }
  const std::size_t others = word_count_ + count_numerals() - matching_count;
  return matching_count + classes_[infinite].count >=
         std::max<std::size_t>(others, 1);
}

Decimal ColumnBuilder::get_proven_decimal() const {
  if (!holds_numbers() || has_class(points) == has_class(commas))
    return Decimal::unknown;
  return has_class(points) ? Decimal::point : Decimal::comma;
}

// Is 1,234 a little over one, or over a thousand? `proven` has the marks that
// the file's columns prove. Unknown if there is no evidence, or if it
// conflicts.
Decimal ColumnBuilder::infer_decimal(const std::set<Decimal>& proven) const {
  using enum Decimal;
  if (has_class(points) || has_class(commas))
    return has_class(points) ? point : comma;
  if (plan_->options.decimal != unknown) return plan_->options.decimal;
  // Commas and aligned spaces are what programs write, with decimal points.
  // Semicolons are what spreadsheets write where the comma is taken. Tabs
  // come from both, so a column must look like "%.3f", and not like prices.
  const Separator separator = plan_->outline.separator;
  const bool like_prices = all_round_ || !currencies_.empty();
  const bool by_program = is_aligned(separator) ||
                          (separator != Separator::semicolon && !like_prices);
  const bool for_comma = proven.contains(comma) || expected_.decimal == comma;
  const bool for_point = proven.contains(point) ||
                         expected_.decimal == point ||
                         (separator == Separator::comma &&
                          (!for_comma || has_class(either_point))) ||
                         (by_program && !for_comma &&
                          classes_[either_point].count == count_numerals());
  return for_point == for_comma ? unknown : for_point ? point : comma;
}

void ColumnBuilder::resolve_numbers(const std::set<Decimal>& proven,
                                    Sheet& sheet,
                                    std::vector<ColumnWithSum>& numbers) {
  Column& column = sheet.columns[column_index_];
  column.decimal = infer_decimal(proven);
  const bool comma = column.decimal == Decimal::comma;
  const ColumnView values = sheet.values(column);
  const auto set_value = [&](std::size_t i, double value) {
    sheet.numbers(i, values.index) = value;
    sum_ = NAN;
  };
  ambiguous_.resize(std::min(ambiguous_.size(), values.size()));
  for (std::size_t i = 0; comma && i < ambiguous_.size(); ++i) {
    if (ambiguous_[i] != 0) set_value(i, reinterpret_with_comma(values[i]));
  }
  for (const std::string& spelling :
       expected_.missing) {  // -999 also covers -999.0
    if (expected_.categories || !is_number(spelling)) continue;
    const double code = read_cell(spelling).value;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] == code) set_value(i, NAN);
    }
  }

  const bool guessed = !has_class(points) && !has_class(commas) &&
                       plan_->options.decimal == Decimal::unknown;
  const bool expect_point = plan_->outline.separator == Separator::comma ||
                            proven.contains(Decimal::point) ||
                            expected_.decimal != Decimal::unknown;
  const ClassIndex thousands = comma ? either_point : either_comma;
  if (guessed &&
      (has_class(thousands) || (has_class(either_point) && !expect_point))) {
    column.remark = format_cell_error(
        classes_[has_class(thousands) ? thousands : either_point].first,
        fmt::format("was read as {}. If that is wrong, add --decimal {}.",
                    has_class(thousands) ? "grouped thousands" : "a decimal",
                    comma ? "point" : "comma"));
  }
  if (holds_numbers() && !is_certainly_text())
    numbers.emplace_back(values, sum_);
}

std::string ColumnBuilder::format_cell_error(const LocatedText& cell,
                                             std::string_view what) const {
  const Sheet& sheet = plan_->outline;
  const std::string at = format_location(sheet.file, cell.line,
                                         sheet.columns[column_index_].name);
  return fmt::format("{}: {} {}", at, quote_text(cell.text), what);
}

// Reports the rarest of several classes that cannot share a column.
std::string ColumnBuilder::format_conflict(
    const std::map<std::string, CellClass>& classes,
    std::string_view what) const {
  const auto is_more_frequent = [](const auto& a, const auto& b) {
    return a.second.count > b.second.count;
  };
  const auto [majority, minority] =
      std::minmax_element(classes.begin(), classes.end(), is_more_frequent);
  const LocatedText& typical = majority->second.first;
  return format_cell_error(
      minority->second.first,
      fmt::format("is not written like {} on line {}: its {} "
                  "differs. Write the whole column one way.",
                  quote_text(typical.text), typical.line, what));
}

std::string ColumnBuilder::find_first_error(Decimal decimal) const {
  const std::string advice =
      ". Correct it, or use --missing, --skip or --drop.";
  const std::string others =
      word_count_ < 3 ? ""
                      : kit::format_count(word_count_ - 1, "other cell")
                            .insert(0, ", nor are ");
  // A column with no values at all is of the type that was expected.
  const bool is_dates = units_.contains(std::string(date_unit)) ||
                        units_.contains(std::string(unordered_date_unit)) ||
                        (expected_.dates && count_numerals() == 0);
  const std::string type = is_dates ? "is not a date" : "is not a number";
  if (word_count_ > 0)
    return format_cell_error(first_words_[0], type + others + advice);
  if (has_class(infinite))
    return format_cell_error(classes_[infinite].first,
                             "is not a finite number" + advice);
  auto units = units_;
  if (has_class(bare)) units[""] = classes_[bare];
  if (units.size() > 1) {
    return is_dates ? format_conflict(units, "date format")
                    : format_conflict(units, "unit") +
                          " If it holds labels, name it after --categories.";
  }
  if (currencies_.size() > 1) return format_conflict(currencies_, "currency");
  if (has_class(points) && has_class(commas)) {
    const CellClass rest{count_numerals() - classes_[commas].count,
                         classes_[points].first};
    return format_conflict({{".", rest}, {",", classes_[commas]}},
                           "decimal mark");
  }
  if (decimal != Decimal::unknown || ambiguous_.empty()) return {};
  return format_cell_error(
      classes_[has_class(either_comma) ? either_comma : either_point].first,
      "is ambiguous: it could be a decimal or grouped thousands. "
      "Name the file's decimal mark with --decimal point or "
      "--decimal comma.");
}

void ColumnBuilder::finish(Sheet& sheet) {
  Column& column = sheet.columns[column_index_];
  const auto is_dropped = [&](const LocatedText& w) {
    return !std::ranges::binary_search(sheet.lines, w.line);
  };
  if (word_count_ <= max_stored_words)
    word_count_ -= std::erase_if(first_words_, is_dropped);
  column.error = find_first_error(column.decimal);
  if (!column.error.empty()) column.index.reset();
  if (!expected_.categories && !holds_numbers() && !column.error.empty()) {
    column.kind = Column::Kind::text;
    if (word_count_ == 0) first_words_.push_back(classes_[with_unit].first);
    for (const LocatedText& w : first_words_)
      column.examples.push_back(w.text);
    return;
  }
  if (!units_.empty()) column.unit = units_.begin()->first;
  if (!currencies_.empty()) column.currency = currencies_.begin()->first;
  for (const LocatedText& label : labels_)
    column.labels.push_back(label.text);
  column.complete =
      count_numerals() == row_count_ && expected_.missing.empty();
  column.missing_spellings = {missing_spellings_.begin(),
                              missing_spellings_.end()};
  const ColumnView values = sheet.values(column);
  std::size_t missing_count = 0;
  while (missing_count < values.size() && std::isnan(values[missing_count]))
    ++missing_count;
  if (missing_count < values.size() || !column.error.empty())
    column.kind = Column::Kind::numbers;
  if (expected_.categories) column.kind = Column::Kind::categories;
}

}  // namespace lanefit::table
