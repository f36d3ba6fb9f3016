#include "tools/fit/workflow/problem.hpp"

#include <utility>

#include "lanefit/machine.hpp"
#include "tools/fit/table/message.hpp"
#include "tools/fit/workflow/columns.hpp"
#include "tools/fit/workflow/dates.hpp"
#include "tools/fit/workflow/missing_values.hpp"
#include "tools/fit/workflow/selection.hpp"

namespace lanefit::workflow {

Problem read_problem(const Source& source, const Request& request) {
  table::ReadOptions reading = request.reading;
  reading.threads = threads();
  table::Reader reader(*source.stream, source.name, reading);
  const RequestedColumns requested =
      find_requested_columns(reader.outline(), request);
  std::vector<table::Expectation> expected =
      assign_missing_spellings(reader.outline(), request.missing);
  for (const std::size_t j : requested.categories) {
    expected[j].categories = true;
  }
  for (const std::size_t j : requested.features)
    expected[j].dates = true;
  table::Sheet sheet = std::move(reader).read(expected);
  for (const std::size_t j : requested.features) {
    table::Column& column = sheet.columns[j];
    if (column.unit == table::unordered_date_unit ||
        (!reading.as_is && holds_packed_dates(sheet, column)))
      convert_dates(sheet, column);
  }

  Problem problem{.file = sheet.file,
                  .reading = reading,
                  .expected = expected,
                  .separator = sheet.separator,
                  .has_header = sheet.has_header,
                  .rows_read = sheet.rows(),
                  .columns_read = sheet.columns.size(),
                  .warnings = sheet.warnings};
  problem.reading.on_progress = nullptr;  // that was for this file
  const Selection selection =
      select_columns(sheet, requested, problem.warnings);
  drop_incomplete_rows(sheet, selection, problem.warnings);
  const table::Column& target = sheet.columns[selection.target];
  if (!reading.as_is && holds_packed_dates(sheet, target)) {
    throw table::InputError(
        fmt::format("{}: the target {} holds dates like 20240131. Fit a "
                    "number of days, or "
                    "add --as-is if they are plain numbers.",
                    sheet.file, table::quote_text(target.name)));
  }
  problem.target = target.name;
  problem.data.y = keep_columns(sheet, selection.inputs, selection.target);
  const Values y = problem.data.y;
  problem.design =
      plan_design(sheet, selection.inputs, request.degree, problem.warnings);

  std::vector<std::size_t> positions;
  for (const Input& input : problem.design.inputs) {
    positions.push_back(input.position);
    if (reading.as_is) continue;
    const table::Column& column = sheet.columns[input.position];
    if (input.is_category()) {
      check_for_missing_labels(sheet, input, problem.warnings);
    } else {
      check_for_codes(sheet, column, sheet.values(column), input.summary);
    }
  }
  if (!reading.as_is)
    check_for_codes(sheet, target, {{y.data(), y.size(), 1}}, summarize(y));
  problem.data.x = encode_features(problem.design, sheet, positions);
  problem.lines = std::move(sheet.lines);
  return problem;
}

}  // namespace lanefit::workflow
