// The course's contents: for `lanefit list`, "next lesson" and the book.
#pragma once

#include <array>
#include <string_view>

namespace lanefit::kit {

struct CatalogueEntry {
  int number = 0;
  std::string_view name;  // of its source file and its program
  std::string_view title;
  std::string_view part;
};

inline constexpr std::string_view part_model = "Part I: the model";
inline constexpr std::string_view part_machine = "Part II: the machine";
inline constexpr std::string_view part_data = "Part III: your data";
inline constexpr std::string_view part_metal = "Part IV: down to the metal";

inline constexpr std::array<CatalogueEntry, 24> catalogue{{
    {1, "01_notation", "From one feature to many", part_model},
    {2, "02_vectorization", "One prediction, three ways", part_model},
    {3, "03_arrays", "Arrays in NumPy and in C++", part_model},
    {4, "04_need_for_speed", "Ten million multiplications", part_model},
    {5, "05_features", "Making new features", part_model},
    {6, "06_cost", "How wrong is a model?", part_model},
    {7, "07_gradient", "Which way is downhill?", part_model},
    {8, "08_gradient_descent", "Gradient descent", part_model},
    {9, "09_normal_equation", "The normal equation", part_model},
    {10, "10_scaling", "Feature scaling", part_model},
    {11, "11_convergence", "Knowing when to stop", part_model},
    {12, "12_learning_rate", "Choosing the learning rate", part_model},
    {13, "13_polynomial", "Polynomial regression", part_model},
    {14, "14_measuring", "Measuring time honestly", part_machine},
    {15, "15_lanes", "Lanes and accumulators", part_machine},
    {16, "16_memory", "The memory wall", part_machine},
    {17, "17_one_pass", "The gradient in one pass", part_machine},
    {18, "18_precision", "What rounding costs", part_machine},
    {19, "19_at_scale", "Fitting at scale", part_machine},
    {20, "20_your_data", "Your own data", part_data},
    {21, "21_uncertainty", "How sure are you?", part_data},
    {22, "22_ridge", "Cross-validation and ridge", part_data},
    {23, "23_machine_code", "What the compiler wrote", part_metal},
    {24, "24_tiles", "Tiles, and reaching the peak", part_metal},
}};

// A lesson's exit status when the reader quits in it, or at the pause after
// it. Lessons return these only when in_course_variable is set; the launcher
// then stops the course.
inline constexpr int quit_within_status = 3;
inline constexpr int quit_after_status = 4;
inline constexpr const char* in_course_variable = "LANEFIT_IN_COURSE";

}  // namespace lanefit::kit
