#include "tools/check/catalogue/catalogue.hpp"

#include <filesystem>
#include <stdexcept>

#include "kit/text/text.hpp"

namespace lanefit::checker {

const std::vector<Exercise>& get_catalogue() {
  static const std::vector<Exercise> exercises{
      make_prediction_exercise(),
      make_cost_exercise(),
      make_gradient_exercise(),
      make_descent_step_exercise(),
      make_normal_equation_exercise(),
      make_z_score_exercise(),
      make_unscale_exercise(),
      make_polynomial_exercise(),
      make_convergence_exercise(),
      make_learning_rate_exercise(),
      make_training_exercise(),
      make_dot_exercise(),
      make_tail_exercise(),
      make_accumulators_exercise(),
      make_fused_gradient_exercise(),
      make_standard_error_exercise(),
      make_ridge_exercise(),
      make_tile_exercise()};
  return exercises;
}

const Exercise& find_exercise(const std::string& query) {
  const std::string stem = std::filesystem::path(query).stem();
  std::string choices;
  for (const Exercise& exercise : get_catalogue()) {
    const std::string number = exercise.name.substr(0, 2);
    const std::string name = exercise.get_short_name();
    for (const std::string& spelling : {stem, "0" + stem}) {
      if (spelling == number || spelling == name ||
          spelling == exercise.name) {
        return exercise;
      }
    }
    choices += (choices.empty() ? "" : ", ") + name;
  }
  throw std::invalid_argument("there is no exercise \"" +
                              kit::make_printable(query) +
                              "\"; give its number, or one of " + choices);
}

}  // namespace lanefit::checker
