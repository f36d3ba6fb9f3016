// Ridge regression: least squares with (λ/2m)·Σwⱼ² added to J. The penalty is
// on the weights that the features would have as z-scores, and never on b, so
// units do not matter. On z-scored data, λ is scikit-learn's `alpha`.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lanefit/matrix.hpp"
#include "lanefit/model.hpp"

namespace lanefit {

struct Ridge {
  double lambda = 0.0;
  Model model;        // in the original units
  double rmse = 0.0;  // on the rows that it was fitted to
  // Of predicting each row from all the others, with the z-scores of all
  // rows. Empty for a single row, or with no penalty and a leverage of 1.
  std::optional<double> leave_one_out_rmse;
};

// λ must be a finite number, 0 or more. Otherwise throws as least_squares
// does.
Ridge ridge(MatrixView x, Values y, double lambda);

struct RidgeSearch {
  std::vector<Ridge> trials;  // in the order of the penalties given
  // The trial with the minimum leave-one-out error, if any has one.
  std::optional<Ridge> best;
};

// All the penalties share one reduction and one pass. With none given, it
// tries 0 and four to each power of ten, from 0.0001 to 1,000·m.
RidgeSearch search_ridge(MatrixView x, Values y,
                         std::vector<double> lambdas = {});

}  // namespace lanefit
