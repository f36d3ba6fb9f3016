// Feature scaling: each column becomes (x − center) / spread.
#pragma once

#include <span>
#include <vector>

#include "lanefit/matrix.hpp"
#include "lanefit/model.hpp"

namespace lanefit {

enum class Scaling {
  by_max,              // x / max|x|
  mean_normalization,  // (x − μ) / (max − min)
  z_score,             // (x − μ) / σ
};

struct Scaler {
  std::vector<double> center;
  std::vector<double> spread;  // 0 for a constant column, which scales to 0

  // Learns each column's center and spread. Give it the training rows only.
  static Scaler fit(MatrixView x, Scaling scaling);

  Matrix apply(MatrixView x) const;
  // `out` holds rows×cols values, and may be x's own storage.
  void apply(MatrixView x, std::span<double> out) const;

  // Turns a model of scaled features into the same model of the originals.
  Model unscale(const Model& scaled) const;
};

}  // namespace lanefit
