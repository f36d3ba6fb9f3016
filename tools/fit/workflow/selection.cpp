#include "tools/fit/workflow/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/column_roles.hpp"
#include "tools/fit/workflow/names.hpp"

namespace lanefit::workflow {
namespace {

using kit::format_list;
using table::Column;
using table::InputError;
using table::quote_text;
using table::Sheet;

bool contains(const std::vector<std::size_t>& list, std::size_t j) {
  return std::find(list.begin(), list.end(), j) != list.end();
}

std::size_t find_default_target(const Sheet& sheet,
                                const RequestedColumns& requested,
                                Warnings& warnings) {
  const Column* skipped_column = nullptr;
  for (std::size_t j = sheet.columns.size(); j-- > 0;) {
    const Column& column = sheet.columns[j];
    if (contains(requested.drop, j)) continue;
    if (column.kind == Column::Kind::numbers && !holds_dates(sheet, column) &&
        !is_identifier(sheet, j)) {
      if (skipped_column != nullptr) {
        warnings.push_back(fmt::format(
            "The target is {}, the last column of quantities; {} "
            "is not one. Choose another with --target.",
            quote_text(column.name), quote_text(skipped_column->name)));
      }
      return j;
    }
    if (column.named || column.kind != Column::Kind::empty) {
      skipped_column = &column;
    }
  }
  const std::string& error = sheet.columns.back().error;
  throw InputError(fmt::format("{} has no column of numbers to fit. {}",
                               sheet.file, error));
}

std::vector<std::size_t> find_default_inputs(
    const Sheet& sheet, std::size_t target, const RequestedColumns& requested,
    Warnings& warnings) {
  std::vector<std::size_t> inputs;
  std::vector<std::string> labels, text, dates, identifiers, empty;
  for (std::size_t j = 0; j < sheet.columns.size(); ++j) {
    const Column& column = sheet.columns[j];
    if (j == target || contains(requested.drop, j)) continue;
    const std::string name = quote_text(column.name);
    if (holds_dates(sheet, column)) {
      dates.push_back(name);
    } else if (column.kind == Column::Kind::text) {
      (is_categorical_text(column) ? labels : text).push_back(name);
    } else if (column.kind == Column::Kind::empty) {
      if (column.named) empty.push_back(name);
    } else if (is_identifier(sheet, j)) {
      identifiers.push_back(name);
    } else {
      inputs.push_back(j);
    }
  }
  const auto warn_of_columns = [&](const std::vector<std::string>& names,
                                   std::string_view what,
                                   std::string_view advice) {
    if (names.empty()) return;
    warnings.push_back(fmt::format("Left out {} {}: {}.{}",
                                   kit::format_count(names.size(), "column"),
                                   what, format_list(names, 200), advice));
  };
  warn_of_columns(empty, "with no values", "");
  warn_of_columns(identifiers, "that may be an index or identifier",
                  " To use one, name it in --features.");
  warn_of_columns(text, "of text", "");
  warn_of_columns(dates, "of dates",
                  " To count its days, name one in --features.");
  warn_of_columns(labels, "of labels",
                  " To use one, name it after --categories.");
  return inputs;
}

void check_usable(const Sheet& sheet, std::size_t j, bool is_target,
                  Warnings& warnings) {
  const Column& column = sheet.columns[j];
  if (column.kind == Column::Kind::text) {
    throw InputError(
        fmt::format("{}: column {} holds text, such as {}. {}", sheet.file,
                    quote_text(column.name), quote_text(column.examples[0]),
                    is_target ? "The target must be a column of numbers."
                    : is_categorical_text(column)
                        ? "To use it as labels, name it after --categories."
                        : "A feature must be numbers, or dates with a "
                          "four-digit year, like 2024-01-31 or 31/1/2024."));
  }
  if (column.kind == Column::Kind::empty) {
    throw InputError(fmt::format("{} has no usable rows: column {} is empty.",
                                 sheet.file, quote_text(column.name)));
  }
  if (!column.error.empty()) throw InputError(column.error);
  if (!column.remark.empty()) warnings.push_back(column.remark);
  if (!column.unit.empty()) {
    warnings.push_back(fmt::format("Read {} as numbers in the unit {}.",
                                   quote_text(column.name),
                                   quote_text(column.unit)));
  }
}

}  // namespace

RequestedColumns find_requested_columns(const Sheet& outline,
                                        const Request& request) {
  RequestedColumns requested{
      .features = find_columns(outline, request.features),
      .categories = find_columns(outline, request.categories),
      .drop = find_columns(outline, request.drop)};
  if (!request.target.empty()) {
    requested.target = find_column(outline, request.target);
  }
  return requested;
}

Selection select_columns(const Sheet& sheet,
                         const RequestedColumns& requested,
                         Warnings& warnings) {
  if (sheet.rows() == 0) {
    throw InputError(sheet.file +
                     " has no usable rows: nothing follows its header.");
  }
  const std::size_t target =
      requested.target ? *requested.target
                       : find_default_target(sheet, requested, warnings);
  const std::string target_name = quote_text(sheet.columns[target].name);
  std::vector<std::size_t> inputs =
      requested.features.empty()
          ? find_default_inputs(sheet, target, requested, warnings)
          : requested.features;
  for (const std::size_t j : requested.categories) {
    if (!contains(inputs, j)) inputs.push_back(j);
  }
  std::erase_if(inputs,
                [&](std::size_t j) { return contains(requested.drop, j); });
  if (contains(requested.drop, target)) {
    throw InputError(
        fmt::format("column {} is the target, so --drop cannot leave it out.",
                    target_name));
  }
  if (contains(inputs, target)) {
    throw InputError(fmt::format(
        "column {} cannot be both the target and a feature. Check --target.",
        target_name));
  }
  for (const std::size_t j : inputs) {
    check_usable(sheet, j, false, warnings);
  }
  check_usable(sheet, target, true, warnings);
  if (inputs.empty()) {
    throw InputError(fmt::format(
        "{} has no column of numbers from which to predict {}.{}{}",
        sheet.file, target_name, warnings.empty() ? "" : " ",
        warnings.empty() ? "" : warnings.back()));
  }
  return {target, inputs};
}

void drop_incomplete_rows(Sheet& sheet, const Selection& selection,
                          Warnings& warnings) {
  std::vector<std::size_t> used = selection.inputs;
  used.push_back(selection.target);
  std::erase_if(used,
                [&](std::size_t j) { return sheet.columns[j].complete; });
  std::vector<table::ColumnView> columns;
  columns.reserve(used.size());
  for (const std::size_t j : used)
    columns.push_back(sheet.values(sheet.columns[j]));
  std::vector<std::size_t> rows, missing(used.size());
  for (std::size_t i = 0; i < sheet.rows(); ++i) {
    for (std::size_t k = 0; k < used.size(); ++k) {
      if (!std::isnan(columns[k][i])) continue;
      ++missing[k];
      if (rows.empty() || rows.back() != i) rows.push_back(i);
    }
  }
  if (rows.empty()) return;

  std::vector<std::string> counts;
  std::string advice;  // about the feature that lacks the most
  std::size_t max_missing_count = 0;
  for (std::size_t k = 0; k < used.size(); ++k) {
    const Column& column = sheet.columns[used[k]];
    if (missing[k] == 0) continue;
    counts.push_back(
        fmt::format("{} in {}", missing[k], quote_text(column.name)));
    if (used[k] == selection.target || missing[k] <= max_missing_count)
      continue;
    max_missing_count = missing[k];
    advice = fmt::format(" The emptiest feature lacks {}: try --drop {}.",
                         kit::format_count(max_missing_count, "value"),
                         table::quote_argument(column.name));
  }
  if (rows.size() == sheet.rows()) {
    throw InputError(
        fmt::format("{} has no usable rows: each has a missing value ({}).{}",
                    sheet.file, format_list(counts), advice));
  }
  warnings.push_back(fmt::format("Left out {} with a missing value: {}.",
                                 kit::format_count(rows.size(), "row"),
                                 format_list(counts, 200)));
  if (2 * rows.size() > sheet.rows()) {
    warnings.insert(
        warnings.begin(),
        fmt::format(
            "Most rows are lost to missing values: the fit uses only {} of "
            "{}.{}",
            kit::format_integer(
                static_cast<double>(sheet.rows() - rows.size())),
            kit::format_count(sheet.rows(), "row"), advice));
  }
  sheet.erase_rows(rows);
}

}  // namespace lanefit::workflow
