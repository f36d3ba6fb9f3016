// What every exercise includes: the course's types, two helpers, and the
// functions that the exercises ask for. An answer may call your answers to
// earlier exercises.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "lanefit/matrix.hpp"  // Values, MatrixView
#include "lanefit/model.hpp"   // Model, Gradient

namespace lanefit::exercise {

using std::size_t;

// Σ a[j]·b[j]
inline double dot(Values a, Values b) {
  double total = 0.0;
  for (size_t j = 0; j < a.size(); ++j) {
    total += a[j] * b[j];
  }
  return total;
}

// A placeholder for your code. It tells the checker that none is written yet.
inline constexpr int todo_status = 90;
[[noreturn]] inline void todo() {
  std::_Exit(todo_status);
}

// extern "C" lets the checker find your function by its plain name. No C code
// calls it, so C++ types are harmless.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif
extern "C" {
double predict_one(Values x, const Model& model);
double compute_cost(MatrixView x, Values y, const Model& model);
Gradient compute_gradient(MatrixView x, Values y, const Model& model);
Model descent_step(MatrixView x, Values y, Model model, double alpha);
Model fit_directly(MatrixView x, Values y);
std::vector<double> z_scores(Values train, Values test);
Model unscale(const Model& scaled, Values mu, Values sigma);
std::vector<double> polynomial_features(Values x, size_t degree);
size_t steps_to_converge(Values history, double epsilon);
double choose_alpha(Values rates, MatrixView curves);
std::vector<double> scale_and_descend(MatrixView x, Values y, double alpha,
                                      double flat, size_t steps);
double simd_dot(const double* w, const double* x, size_t n);
double fused_gradient(MatrixView x, const double* y, const double* w,
                      double b, double* dw);
double standard_error(Values x, Values y, double w, double b);
Gradient ridge_gradient(MatrixView x, Values y, const Model& model,
                        double lambda);
void add_tile(MatrixView a, MatrixView b, double* c);
}

}  // namespace lanefit::exercise
