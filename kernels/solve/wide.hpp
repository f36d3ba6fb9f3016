// Least squares with more features than rows.
//
// The minimum-norm weights are a combination of the centered rows, w = Zᵀα.
// To fit every row, ZZᵀα = y. That is m equations, however many features
// there are.
#pragma once

#include <optional>

#include "lanefit/model.hpp"
#include "solve/standardized_data.hpp"

namespace lanefit {

// A model of the scaled columns that fits every row. Empty unless the rows
// are clearly independent: dependent rows need a pivoted QR.
std::optional<Model> fit_wide(const StandardizedData& data);

}  // namespace lanefit
