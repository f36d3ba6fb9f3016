#include "kit/data/datasets.hpp"

#include <algorithm>
#include <cstdlib>

namespace lanefit::kit {
namespace {

// The shipped file holds only numbers and one-character separators, so the
// first lessons need not wait for the general reader in tools/fit/table to
// compile.
Dataset parse_ames() {
  const std::string_view text = ames_csv();
  const auto m = static_cast<std::size_t>(
      std::count(text.begin(), text.end(), '\n') - 1);
  const char* cursor = text.data() + text.find('\n');
  const auto parse_next_number = [&cursor] {
    char* end = nullptr;
    const double value = std::strtod(cursor + 1, &end);
    cursor = end;
    return value;
  };

  Dataset houses{Matrix(m, feature_names.size()), std::vector<double>(m)};
  for (std::size_t i = 0; i < m; ++i) {
    for (double& feature : houses.x.row(i)) {
      feature = parse_next_number();
    }
    houses.y[i] = parse_next_number();
  }
  return houses;
}

}  // namespace

const Dataset& lab() {
  // [lab-data]
  static const Dataset houses{
      .x = {{2104, 5, 1, 45}, {1416, 3, 2, 40}, {852, 2, 1, 35}},
      .y = {460, 232, 178}};
  // [/lab-data]
  return houses;
}

const Model& lab_optimum() {
  static const Model model{
      .w = {0.39133535, 18.75376741, -53.36032453, -26.42131618},
      .b = 785.1811367994083};
  return model;
}

const Dataset& ames() {
  static const Dataset houses = parse_ames();
  return houses;
}

std::string_view ames_csv() {
  return
#include "ames.inc"
      ;
}

}  // namespace lanefit::kit
