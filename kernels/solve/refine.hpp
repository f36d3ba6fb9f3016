// Iterative refinement: measure a model's residuals on the original data in
// twice the precision, fit those with the same R factor, and add that fit to
// the model. R need only be approximate.
//
// Models here are of the scaled columns, before centering.
#pragma once

#include <vector>

#include "solve/least_norm.hpp"

namespace lanefit {

bool is_cheap_to_refine(const StandardizedData& data);

// Whether the error estimate guarantees 12 correct digits in every weight and
// the intercept of `model`, which came straight from `factor`.
bool is_accurate_unrefined(const StandardizedData& data,
                           const Factorization& factor, const Model& model);

// Each correction goes through `minimize_norm`, if there is one. Restricted
// to the basis, it would dominate the weights of columns in tiny units.
void refine_model(const StandardizedData& data, const Factorization& factor,
                  const LeastNormMap& minimize_norm, Model& model,
                  int max_iterations = 6);

// y − f for each row, accurate to the last digit.
std::vector<double> compute_exact_residuals(const StandardizedData& data,
                                            const Model& model);

}  // namespace lanefit
