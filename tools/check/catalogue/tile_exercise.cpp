// The register tile: c += aᵀb, three rows by three vectors.

#include <algorithm>

#include "tools/check/catalogue/common_mistakes.hpp"
#include "tools/check/catalogue/samples.hpp"

namespace lanefit::checker {
namespace {

Inputs make_tile_inputs(size_t lanes) {
  SampleGenerator samples;
  Inputs inputs;
  for (const size_t m : {1, 2, 3, 8, 21}) {
    inputs.push_back(samples.make_tile(m, lanes));
  }
  inputs.push_back(mark_large(samples.make_tile(large_size, lanes)));
  return add_unaligned_copies(inputs);
}

Numbers compute_reference_tile(const Input& in) {
  const MatrixView a = in.get_matrix("a"), b = in.get_matrix("b");
  Numbers c = in["c"];
  for (size_t i = 0; i < a.rows; ++i) {
    for (size_t k = 0; k < c.size(); ++k) {
      c[k] += a(i, k / b.cols) * b(i, k % b.cols);
    }
  }
  return c;
}

// The result if the first third of each row of `name` were repeated across
// the row.
Formula repeat_first_third(const std::string& name) {
  return edit_input(
      [=](Input& in) {
        const size_t cols = in.at(name).cols;
        Numbers& values = in[name];
        for (size_t k = 0; k < values.size(); ++k) {
          values[k] = values[k - k % cols + k % (cols / 3)];
        }
      },
      compute_reference_tile);
}

}  // namespace

Exercise make_tile_exercise() {
  const auto clear_c = [](Input& in) { in["c"].assign(in["c"].size(), 0.0); };
  const auto clear_earlier_rows = [](Input& in) {
    std::fill(in["a"].begin(), in["a"].end() - 3, 0.0);
  };
  return {
      .name = "18_register_tile",
      .function = "add_tile",
      .list_name = "c",
      .hint =
          "Start nine sums from hn::Zero(d). For each row, load three "
          "vectors of b, Set three values of a, and MulAdd every pair. "
          "Afterwards, sum (j, v) is added at c + j * b.cols + v * lanes.",
      .takeaway =
          "Loads grow with a tile's sides and multiply-adds with its area. "
          "Every fast matrix product has such a loop at its heart.",
      .make_inputs = make_tile_inputs,
      .reference = compute_reference_tile,
      .mistakes =
          {{"overwrote c",
            "c holds the sums of earlier blocks. Load each vector of it, add "
            "yours, and store that.",
            {edit_input(clear_c, compute_reference_tile)}},
           {"kept only the last row",
            "Each row must add to the sums so far: MulAdd takes the old sum "
            "as its third argument.",
            {edit_input(clear_earlier_rows, compute_reference_tile)}},
           {"used one value of a",
            "Every row of the tile got a(i, 0). Row j needs a(i, j).",
            {repeat_first_third("a")}},
           {"used one vector of b",
            "Every column of the tile got the first vector of b's row. The "
            "others start `lanes` and 2 * `lanes` further on.",
            {repeat_first_third("b")}}},
      .requirement = Requirement::tile};
}

}  // namespace lanefit::checker
