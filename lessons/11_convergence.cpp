// Lesson 11: learning curves, and tests that decide when to stop.

#include <cmath>
#include <optional>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/data/descent_history.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

struct Settings {
  double alpha = 0.1;  // of the first learning curve
  std::size_t iterations = 150;
};

constexpr double epsilon = 1e-3;

// Prices are stored in $1,000s.
Dataset priced_in(double dollars, Dataset data) {
  for (double& price : data.y) {
    price *= 1000 / dollars;
  }
  return data;
}

void the_learning_curve(Lesson& lesson, const Dataset& houses,
                        const Settings& settings) {
  lesson.section("The learning curve");
  lesson.say(
      "Plot J against the number of iterations, and you have a **learning "
      "curve**. Its horizontal axis is time, not a weight, so you can draw "
      "it for any number of features. Here is one for the z-scored Ames "
      "houses.");
  const Descent run =
      train(houses.x, houses.y, settings.alpha, settings.iterations);
  const double minimum = curvature(houses.x, houses.y).minimum_cost;
  lesson.figure(
      Plot{.title = fmt::format("A learning curve, α = {:g}", settings.alpha),
           .x = {.label = "iterations"},
           .y = {.label = "J", .marks = {{"the minimum", minimum}}},
           .series = {make_learning_curve("", run)}});
  lesson.say("Ask two things of it.");
  lesson.bullets(
      {"**Does J fall at every iteration?** It must. If it rises even once, "
       "by more than rounding, α is too large or the code has a bug.",
       "**Has it flattened?** When more iterations no longer lower J, "
       "descent has **converged**."});
  lesson.say(
      "In this run J {}. It ends at {:.6g}, and the minimum, from lesson 09, "
      "is {:.6g}. Most models have no formula for their minimum, and then "
      "the curve is all that you have.",
      describe_descent(run), run.final_cost, minimum);
}

// [unit-free-test]
Descent until_converged(const Dataset& data, double alpha) {
  return descend(data.x, data.y,
                 {.alpha = alpha,
                  .iterations = 1'000'000,  // at most
                  .tolerance = 1e-4,
                  .method = DescentMethod::streaming});
}
// [/unit-free-test]

void how_many_iterations(Lesson& lesson) {
  lesson.section("How many iterations will it take?");
  lesson.say(
      "You can rarely tell in advance. It depends on α and on the shape of "
      "the bowl, and may be tens or over 100,000. Here the lab houses, "
      "z-scored, are fitted to the same accuracy at three rates. The bars "
      "are on a **log scale**: equal distances on it are equal ratios.");
  BarChart chart{.title = "Iterations to converge", .scale = Scale::log};
  for (const double alpha : {0.4, 0.01, 0.0001}) {
    const auto count = static_cast<double>(
        until_converged(standardize_features(lab()), alpha).iterations);
    chart.bars.push_back(
        {fmt::format("α = {}", alpha), count, format_integer(count)});
  }
  lesson.figure(chart);
  lesson.say(
      "Any fixed count is too few for one problem and a waste on another. It "
      "would be better if the program noticed by itself.");
}

// [epsilon-test]
// The number of iterations after which the test is first met.
std::optional<std::size_t> first_small_change(const Descent& run) {
  double previous = run.initial_cost;
  for (std::size_t k = 0; k < run.costs.size(); ++k) {
    if (std::abs(run.costs[k] - previous) <= epsilon) return k + 1;
    previous = run.costs[k];
  }
  return std::nullopt;
}
// [/epsilon-test]

struct Stop {
  double iterations = INFINITY;  // if the test is never met
  double cost = NAN;
};

Stop stop_by_epsilon(const Dataset& data, double alpha, std::size_t most) {
  const Descent run = train(data.x, data.y, alpha, most);
  const std::optional<std::size_t> count = first_small_change(run);
  if (!count) return {};
  return {static_cast<double>(*count), run.costs[*count - 1]};
}

void an_automatic_test(Lesson& lesson, const Dataset& houses) {
  lesson.section("An automatic test");
  lesson.say(
      "The usual test stops when one iteration changes J by no more than a "
      "small number ε (epsilon). The change is written ΔJ (delta J), and "
      "|ΔJ| is its size without the sign.");
  lesson.formula(
      fmt::format("stop when |ΔJ| ≤ ε,   with ε = {}", epsilon),
      fmt::format(R"(\text{{stop when }} |\Delta J| \le)"
                  R"( \varepsilon, \qquad \text{{with }} \varepsilon = {})",
                  epsilon));
  lesson.show("epsilon-test");

  const double minimum = curvature(houses.x, houses.y).minimum_cost;
  const Stop brisk = stop_by_epsilon(houses, 0.1, 1000);
  lesson.check("iterations on z-scored Ames at α = 0.1", brisk.iterations,
               "140");
  lesson.say(
      "That leaves J only {:.3f} above the minimum, which is a good place to "
      "stop. Now make the steps a hundred times shorter.",
      brisk.cost - minimum);

  const Stop slow = stop_by_epsilon(houses, 0.001, 10'000);
  lesson.check("iterations at α = 0.001", slow.iterations, "7,837");
  lesson.check("J above the minimum", slow.cost - minimum, "1.35");
  lesson.say(
      "It worked {:.0f} times as long, and stopped {:.0f} times as far from "
      "the minimum. The test cannot tell a flat bowl from a short step. With "
      "a small enough α it would report success after one iteration.",
      slow.iterations / brisk.iterations,
      (slow.cost - minimum) / (brisk.cost - minimum));
}

void the_units_trap(Lesson& lesson, const Dataset& houses) {
  lesson.section("The same houses, in other units");
  lesson.say(
      "Go back to α = 0.1, and write the prices in millions of dollars, or "
      "in dollars. Descent takes the same path, in the new units. But J is a "
      "squared price, so it becomes a million times smaller or larger, while "
      "ε stays as it was.");
  const Dataset in_millions = priced_in(1e6, houses);
  const Stop millions = stop_by_epsilon(in_millions, 0.1, 1000);
  const Stop thousands = stop_by_epsilon(houses, 0.1, 1000);
  const Stop dollars = stop_by_epsilon(priced_in(1, houses), 0.1, 1000);
  lesson.check("iterations, with prices in millions", millions.iterations,
               "7");
  lesson.check("iterations, with prices in dollars", dollars.iterations,
               "324");
  lesson.figure(
      Plot{.title = "One path, and where the same ε stops it in each unit",
           .x = {.label = "iterations",
                 .marks = {{"millions", millions.iterations},
                           {"thousands", thousands.iterations},
                           {"dollars", dollars.iterations}}},
           .y = {.label = "J, with prices in thousands"},
           .series = {make_learning_curve(
               "", train(houses.x, houses.y, 0.1, 400))},
           .rows = 12});
  lesson.say(
      "In millions it stops far too early, with J still {:.1f} times its "
      "minimum. You can see that at a glance, and the test cannot. A look at "
      "the curve often beats any threshold.",
      millions.cost / curvature(in_millions.x, in_millions.y).minimum_cost);
}

void a_test_without_units(Lesson& lesson, const Dataset& houses) {
  lesson.section("A test without units");
  lesson.say(
      "The library asks another question: is there anything left to learn? "
      "If the errors still rise or fall with some feature, that feature's "
      "weight can be improved. The **covariance** cov(xⱼ, e), the mean of "
      "(xⱼ − μⱼ)·e, measures that: it is lesson 07's slope, for a centered "
      "feature. It has the units of the feature times those of the price. "
      "Dividing by their standard deviations, σⱼ and σy, leaves none, so one "
      "small limit, the **tolerance**, suits any data.");
  lesson.formula(
      "stop when every  |cov(xⱼ, e)| / (σⱼ·σy)  ≤ tolerance\n"
      "            and  |mean of e| / σy        ≤ tolerance",
      R"(\text{stop when every} \qquad)"
      R"( \frac{|\mathrm{cov}(x_j, e)|}{\sigma_j \sigma_y} \le \text{tolerance})"
      R"( \qquad \text{and } \frac{|\text{mean of } e|}{\sigma_y})"
      R"( \le \text{tolerance})");
  lesson.show("unit-free-test");

  Table table{.header = {"prices in", "α", "iterations", "J / minimum"}};
  const auto add_row = [&](const char* unit, double dollars, double alpha) {
    const Dataset data = priced_in(dollars, houses);
    const Descent run = until_converged(data, alpha);
    const double minimum = curvature(data.x, data.y).minimum_cost;
    table.rows.push_back({unit, fmt::format("{}", alpha),
                          format_integer(static_cast<double>(run.iterations)),
                          fmt::format("{:.8f}", run.final_cost / minimum)});
    return run.iterations;
  };
  const std::size_t millions = add_row("millions", 1e6, 0.1);
  const std::size_t thousands = add_row("thousands", 1e3, 0.1);
  const std::size_t dollars = add_row("dollars", 1, 0.1);
  add_row("thousands", 1e3, 0.001);
  lesson.table(table);
  lesson.check_that("it stops at the same iteration in all three units",
                    millions == thousands && thousands == dollars);
  lesson.say(
      "A smaller α now costs time, but no accuracy. The result's `outcome` "
      "says why a run ended: `converged`, `out_of_iterations` or `diverged`. "
      "Read it before you trust the model.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A healthy learning curve falls at every iteration, then flattens.",
       "|ΔJ| ≤ ε is a simple test, but its meaning changes with α and with "
       "the units of y.",
       "Prefer a test that has no units, and look at the curve anyway."});
  lesson.questions(
      {{"With α = 1e-12, the ε test stops after one iteration. What have you "
        "learned?",
        {"The starting model was nearly the best",
         "Only that the step was tiny", "The data cannot be fitted"},
        'b',
        "A tiny step changes J by a tiny amount, however far away the "
        "minimum is."},
       {"On scaled features the curve goes flat at J = 900, far above zero. "
        "What is most likely?",
        {"Descent has failed", "α is too large",
         "That is the best that this model can do"},
        'c',
        "Converged means at the minimum, not at zero. Prices depend on more "
        "than the features tell. To go lower you need better features."},
       {"You change the prices from thousands to dollars. Which ε stops at "
        "the same iteration as 0.001 did?",
        {"1,000", "1", "0.001"},
        'a',
        "Errors grow 1,000 times, so J and ΔJ grow a million times."}});
  lesson.try_this(
      "`./learn 11 --alpha 0.001` draws a curve that is nowhere near flat. "
      "Raise `--iterations` until you would stop it by eye, and compare your "
      "answer with the ε test's.");
  lesson.exercises({"convergence"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(11);
  Settings settings;
  lesson.add_alpha_option(settings.alpha);
  lesson.add_iterations_option(settings.iterations, max_recorded_costs);
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "Descent gets ever closer and never arrives. When should you stop?");
    const Dataset houses = standardize_features(ames());
    the_learning_curve(lesson, houses, settings);
    how_many_iterations(lesson);
    an_automatic_test(lesson, houses);
    the_units_trap(lesson, houses);
    a_test_without_units(lesson, houses);
    wrap_up(lesson);
  });
}
