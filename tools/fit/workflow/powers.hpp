// A curve is fitted on powers of a centered column, and reported in the plain
// powers x, x², x³ … These functions lead from the one to the other.
#pragma once

#include "lanefit/uncertainty.hpp"
#include "tools/fit/workflow/problem.hpp"

namespace lanefit::workflow {

// Throws table::InputError if rounding has made a column's powers alike.
void check_powers_differ(const Design& design, const LeastSquares& exact);

// The same model, with weights for the plain powers.
Model convert_to_plain_powers(const Design& design, const Model& model);

// Warns, and returns true, where the terms of such a model nearly cancel.
bool check_plain_powers(const Design& design, const Model& model,
                        double target_deviation, Warnings& warnings);

// The significant digits with which its weights reproduce its predictions.
int count_digits_to_print(const Design& design, const Model& model,
                          double target_deviation);

struct WeightErrors {
  StandardErrors classical;
  StandardErrors robust;
};

// The standard errors of its weights. Any that rounding would spoil are
// empty, with a warning.
WeightErrors compute_plain_power_errors(const Problem& problem,
                                        const Uncertainty& exact,
                                        Warnings& warnings);

}  // namespace lanefit::workflow
