// The formulas as loops. Read these first: the fast kernels compute the same
// things and are tested against them. They do not check shapes.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lanefit/descent.hpp"
#include "lanefit/model.hpp"
#include "lanefit/scaling.hpp"
#include "lanefit/statistics.hpp"

namespace lanefit::plain {

double dot_hardcoded(Values w, Values x);  // exactly four elements
double dot(Values w, Values x);
double dot_f32(std::span<const float> a, std::span<const float> b);
void update(std::span<double> w, double alpha, Values dw);

std::vector<double> predict(MatrixView x, const Model& model);
double cost(MatrixView x, Values y, const Model& model);
Gradient gradient(MatrixView x, Values y, const Model& model);

// Starts from zeros and appends J to `costs` after each update.
Model descend(MatrixView x, Values y, double alpha, std::size_t iterations,
              std::vector<double>& costs);

ColumnSummary summarize(MatrixView x, std::size_t j);
Matrix scale_columns(MatrixView x, Scaling scaling);

// These need more rows than unknowns, and independent columns. Standard
// errors come as n weights, and then b.
Model ridge(MatrixView z, Values y, double lambda);  // z is z-scored already
double compute_leave_one_out_rmse(MatrixView z, Values y,
                                  double lambda = 0.0);
std::vector<double> compute_leverages(MatrixView x);
std::vector<double> compute_standard_errors(MatrixView x, Values y);
std::vector<double> compute_robust_standard_errors(MatrixView x, Values y);

}  // namespace lanefit::plain
