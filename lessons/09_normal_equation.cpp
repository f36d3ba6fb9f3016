// Lesson 09: solving for the best weights directly, and what that costs.

#include <cmath>
#include <optional>
#include <random>
#include <stdexcept>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/lanefit.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

void the_equation(Lesson& lesson) {
  lesson.section("Ask where the slopes are zero");
  lesson.say(
      "Descent walks until the slopes are zero. Algebra can ask for that "
      "place outright. First, fold b in with the weights: give X one more "
      "column, all ones, and let b be its weight. Call the longer list of "
      "parameters θ (theta). Now the predictions are Xθ, the errors are Xθ − "
      "y, and lesson 07's gradient is Xᵀ(Xθ − y)/m. Set it to zero, multiply "
      "out the bracket, and move Xᵀy to the other side:");
  lesson.formula("XᵀX θ = Xᵀy", R"(X^\top X\,\theta = X^\top y)");
  lesson.say(
      "This is the **normal equation**: n + 1 linear equations in n + 1 "
      "unknowns. XᵀX is a small square table that holds the dot product of "
      "every column of X with every column.");
  lesson.say(
      "To solve 4t = 12 you multiply by 4⁻¹, the number that undoes "
      "multiplying by 4. The **inverse** of a square matrix is the same "
      "idea: the matrix that undoes multiplying by it. So:");
  lesson.formula("θ = (XᵀX)⁻¹ Xᵀy", R"(\theta = (X^\top X)^{-1} X^\top y)");
  lesson.show("normal-equation");
}

Model solve_ames(Lesson& lesson) {
  lesson.section("Ames, in one step");
  const Dataset& houses = ames();
  // [solve-ames]
  const std::optional<Model> solution = normal_equation(houses.x, houses.y);
  // [/solve-ames]
  if (!solution) throw std::runtime_error("XᵀX has no inverse for Ames");
  lesson.show("solve-ames");
  lesson.check("w", solution->w,
               "[0.126588913, -17.2734708, -28.5504759, -0.885214262]");
  lesson.check("b", solution->b, "113.257174");
  lesson.check("J", cost(houses.x, houses.y, *solution), "918.128129");
  lesson.say(
      "There was no α to choose and nothing to repeat. No other w and b have "
      "a lower cost on these {} houses, so this J is the mark that descent "
      "must reach in the next lessons.",
      format_integer(static_cast<double>(houses.y.size())));
  return *solution;
}

void why_bedrooms_are_negative(Lesson& lesson, const Model& best) {
  lesson.section("Does a bedroom lower the price?");
  const std::vector<double> bedrooms = column(ames().x, 1);
  const Model alone = least_squares(from_columns({bedrooms}), ames().y).model;
  lesson.say(
      "A square foot adds ${:.0f}, and a year of age takes off ${:.0f}. But "
      "the weight for bedrooms is negative too. Is that a mistake? Fit the "
      "price to bedrooms alone, and compare.",
      best.w[0] * 1000, -best.w[3] * 1000);
  lesson.figure(BarChart{.title = "One more bedroom, in $1,000s",
                         .bars = {{"bedrooms alone", alone.w[0]},
                                  {"with size, floors and age", best.w[1]}}});
  lesson.say(
      "Both are right. Houses with more bedrooms do sell for more, because "
      "they are larger. But a weight is the effect of one feature **with "
      "the others held fixed**. Another bedroom in the same floor area means "
      "smaller rooms, and such houses sold for less. A weight's meaning "
      "depends on which other features are in the model.");
}

Dataset random_data(std::size_t m, std::size_t n) {
  std::mt19937 engine(1);
  Dataset data{Matrix(m, n), std::vector<double>(m)};
  for (const auto values : {data.x.values(), std::span(data.y)}) {
    for (double& value : values) {
      value = numpy_uniform(engine) - 0.5;
    }
  }
  return data;
}

// Two digits are all that a ratio of timings can support.
std::string roughly(double value) {
  return format_integer(std::stod(fmt::format("{:.2g}", value)));
}

void what_it_costs(Lesson& lesson, std::size_t most_features) {
  lesson.section("Then why descend at all?");
  lesson.say(
      "Count the work. XᵀX has about n² entries, each a sum over m rows, and "
      "inverting it takes about n³ steps more. One iteration of descent "
      "touches each of the mn numbers in X. The O( ) below means \"grows in "
      "proportion to\".");
  lesson.table({.header = {"", "normal equation", "gradient descent"},
                .rows = {{"α", "none", "you must choose it"},
                         {"iterations", "none", "k of them"},
                         {"work", "O(mn² + n³)", "O(kmn)"},
                         {"applies to", "linear regression only",
                          "any model with slopes"}}});
  lesson.say(
      "Time both on random data with twice as many rows as features. Then "
      "doubling n doubles m too, which is 8 times the work for the equation, "
      "and 4 times for a step of descent.");

  Table table{.header = {"n", "m", "normal equation", "one step of descent",
                         "steps in that time"}};
  double solve = 0.0;
  double step = 0.0;
  const auto add_row = [&](const std::string& kind, double n) {
    table.rows.push_back({format_integer(n), format_integer(2 * n),
                          kind + format_seconds(solve),
                          kind + format_seconds(step),
                          roughly(solve / step)});
  };
  for (const std::size_t divisor : {8, 4, 2, 1}) {
    const std::size_t n = most_features / divisor;
    const Dataset data = random_data(2 * n, n);
    const Model zeros{.w = std::vector<double>(n)};
    const std::vector<Timing> times =
        time_each({[&] { return normal_equation(data.x, data.y); },
                   [&] { return gradient(data.x, data.y, zeros); }},
                  {.seconds = 0.05});
    solve = times[0].seconds;
    step = times[1].seconds;
    add_row("", static_cast<double>(n));
  }
  const double large = 10'000;
  const double growth = large / static_cast<double>(most_features);
  solve *= std::pow(growth, 3);
  step *= std::pow(growth, 2);
  add_row("about ", large);
  lesson.table(table);
  lesson.say(
      "The last row is not measured. It extends the row above by those two "
      "rules, and ignores that large data is slower to reach. On that "
      "estimate, at {} features descent is the quicker if it needs fewer "
      "than roughly {} steps. With a handful of features, solve directly.",
      format_integer(large), roughly(solve / step));
}

void when_there_is_no_inverse(Lesson& lesson) {
  lesson.section("Optional: when there is no inverse");
  lesson.say(
      "Nothing undoes multiplying by 0, and some matrices have no inverse "
      "either. They are called **singular**. The lab data has {} houses and "
      "{} unknowns, so endlessly many models price it exactly, and no "
      "formula could name the one best.",
      lab().x.rows(), lab().x.cols() + 1);
  // [singular]
  const std::optional<Model> textbook = normal_equation(lab().x, lab().y);
  const LeastSquares fit = least_squares(lab().x, lab().y);
  // [/singular]
  lesson.show("singular");
  lesson.check_that("the lab's XᵀX has no inverse", !textbook.has_value());
  lesson.say(
      "`least_squares` breaks the tie. It **centers** the data, subtracting "
      "each column's mean, so that w can be found first and b afterwards. "
      "Among the models that tie it takes the one with the least Σwⱼ², the "
      "**minimum-norm** solution. You have seen the result before: this is "
      "where w* and b* come from.");
  lesson.check("w", fit.model.w,
               "[0.39133535, 18.75376741, -53.36032453, -26.42131618]");
  lesson.check("b", fit.model.b, "785.18113680");
}

// Two features that differ by ±gap, and a target with known weights.
Dataset near_twins(double gap, const Model& truth) {
  Matrix x(100, 2);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    x(i, 0) = std::sqrt(static_cast<double>(i));
    x(i, 1) = x(i, 0) + (i % 2 == 0 ? gap : -gap);
  }
  return {x, predict(x, truth)};
}

void why_nobody_inverts(Lesson& lesson) {
  lesson.section("Optional: why libraries never invert");
  const Model truth{.w = {1, 2}, .b = 3};
  lesson.say(
      "Nearly singular is more dangerous, because you get an answer. Make "
      "two features that differ only by a small gap, such as one length "
      "measured twice. Compute y from w = {}, and try to get w back.",
      format_vector(truth.w));
  const auto error = [&](const Model& model) {
    return fmt::format("{:.1g}", std::hypot(model.w[0] - truth.w[0],
                                            model.w[1] - truth.w[1]));
  };
  Table table{.header = {"gap", "error in w, inverting",
                         "error in w, `least_squares`"}};
  for (const double gap : {1.0, 1e-2, 1e-4, 1e-6}) {
    const Dataset data = near_twins(gap, truth);
    const std::optional<Model> inverted = normal_equation(data.x, data.y);
    table.rows.push_back({fmt::format("{:g}", gap),
                          inverted ? error(*inverted) : "no inverse",
                          error(least_squares(data.x, data.y).model)});
  }
  lesson.table(table);
  lesson.say(
      "A double holds about 16 digits. Two columns that differ in their 6th "
      "digit leave only 10 to tell them apart. XᵀX multiplies columns "
      "together, which squares the gap and leaves only 4. Libraries "
      "**factorize** instead: they rewrite the problem as a product of "
      "simple matrices, whose equations can be solved one unknown at a time. "
      "That is less work than an inverse, and done on X itself it keeps "
      "those digits. Learn from `normal_equation`, and use `least_squares`.");
  lesson.say(
      "On noisy data no solver can tell such twins apart: lesson 21 measures "
      "the doubt, and lesson 22 steadies the weights.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Setting the gradient to zero gives θ = (XᵀX)⁻¹Xᵀy, where X has a "
       "column of ones for b.",
       "It needs no α and no iterations, but takes O(mn² + n³) work and "
       "serves only linear regression.",
       "A weight is the effect of its feature with the others held fixed.",
       "XᵀX may have no inverse, or a useless one. Call a solver that "
       "factorizes."});
  lesson.questions(
      {{"You forget the column of ones. What do you get?",
        {"An error: the shapes do not match", "The same w, without b",
         "The best model that has b = 0"},
        'c',
        "The equation still has a solution, but a house with all features "
        "zero must now cost nothing, and the weights bend to make up for "
        "it."},
       {"You add a column with the size in square meters, beside the one in "
        "square feet. What happens to XᵀX?",
        {"It becomes singular", "It gives a better fit", "Nothing"},
        'a',
        "Weight can move from one column to the other without changing any "
        "prediction, so there is no single best θ."},
       {"Which data suits descent better than the normal equation?",
        {"A million rows of 5 features",
         "A million rows of 100,000 features"},
        'b',
        "The equation's work grows with n² and n³, but only in proportion to "
        "m. With 100,000 features, XᵀX alone has ten billion entries."}});
  lesson.try_this(
      "run `./learn 9 --size 1000`. Does doubling n still take 8 times as "
      "long, and does the estimate for 10,000 features change?");
  lesson.exercises({"normal_equation"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(9);
  std::size_t most_features = 400;
  lesson.options().add_count("--size", most_features, 80, 2000,
                             "The most features to time");
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "Descent takes step after step. Can you jump straight to the "
        "bottom?");
    the_equation(lesson);
    const Model best = solve_ames(lesson);
    why_bedrooms_are_negative(lesson, best);
    what_it_costs(lesson, most_features);
    when_there_is_no_inverse(lesson);
    why_nobody_inverts(lesson);
    wrap_up(lesson);
  });
}
