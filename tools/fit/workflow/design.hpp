// How columns become features: a column of numbers becomes its powers, and a
// column of categories becomes one 0-or-1 feature for each label but the
// first.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lanefit/matrix.hpp"
#include "lanefit/statistics.hpp"
#include "tools/fit/table/sheet.hpp"
#include "tools/fit/workflow/request.hpp"

namespace lanefit::workflow {

struct Input {
  table::Column column;      // its labels are those in use
  std::size_t position = 0;  // in the file
  std::size_t first_feature = 0;
  std::size_t features = 0;
  std::size_t baseline_row_count = 0;  // of a category's first label

  // The features of a number x are x, u², u³ … with u = (x − center)/scale.
  // Far from zero, x² and x³ are straight lines but for their last digits,
  // and rounding erases those. Powers of u make the same curves and keep
  // them.
  ColumnSummary summary;
  double center = 0.0;
  double scale = 1.0;

  bool is_category() const {
    return column.kind == table::Column::Kind::categories;
  }
  bool is_curve() const { return !is_category() && features > 1; }
};

struct Design {
  std::vector<Input> inputs;
  std::vector<Input> constant_categories;  // one label each, so no features
  std::vector<std::string> names;  // of the features: x, x^2, region=north
};

// `sheet` must have kept only the columns at `positions`, with no value
// missing.
Design plan_design(const table::Sheet& sheet,
                   const std::vector<std::size_t>& positions, int degree,
                   Warnings& warnings);

// Takes the sheet's numbers and turns them into the features of each row, so
// that they are never in memory twice. `positions` has a column for each
// input. A missing value or an unknown label gives NaN.
Matrix encode_features(const Design& design, table::Sheet& sheet,
                       const std::vector<std::size_t>& positions);

// For each input, the σ over the rows of its part of the prediction. That is
// |w|·σ for a plain number, and serves as well for a curve or for categories.
std::vector<double> compute_effects(const Design& design, MatrixView x,
                                    Values w);

}  // namespace lanefit::workflow
