// Lesson 12: what a bad learning rate looks like, and how to find a good one.

#include <algorithm>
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
  double alpha = 0.0;  // a rate of the reader's to add to the grid, if any
  std::size_t iterations = RateSearchOptions{}.iterations;
};

std::string rate_label(double alpha) {
  return fmt::format("α = {:g}", alpha);
}

// Descent with the step left to the caller, so that it can be a wrong one.
template <typename Step>
Descent run_steps(const Dataset& data, std::size_t count, Step step) {
  Descent run{.model = {.w = std::vector<double>(data.x.cols())}};
  run.initial_cost = cost(data.x, data.y, run.model);
  for (std::size_t k = 0; k < count; ++k) {
    step(run.model, k);
    run.costs.push_back(cost(data.x, data.y, run.model));
  }
  run.final_cost = run.costs.back();
  return run;
}

Descent with_the_wrong_sign(const Dataset& data, double alpha,
                            std::size_t count) {
  return run_steps(data, count, [&](Model& model, std::size_t /*k*/) {
    const Gradient g = gradient(data.x, data.y, model);
    // [wrong-sign]
    for (std::size_t j = 0; j < model.w.size(); ++j) {
      model.w[j] += alpha * g.dw[j];  // should be -=
    }
    model.b += alpha * g.db;  // and here
    // [/wrong-sign]
  });
}

Descent in_mini_batches(const Dataset& data, double alpha, std::size_t rows,
                        std::size_t count) {
  return run_steps(data, count, [&](Model& model, std::size_t k) {
    const Gradient g =
        gradient(data.x.view().slice(k * rows, rows),
                 Values(data.y).subspan(k * rows, rows), model);
    update(model.w, alpha, g.dw);
    model.b -= alpha * g.db;
  });
}

void four_rates(Lesson& lesson, const Dataset& houses) {
  lesson.section("Too small, good, overshooting, diverging");
  const std::size_t steps = 40;
  lesson.say(
      "Every step is w ← w − α·∂J/∂w. The gradient gives the direction, and "
      "α alone is left to you. Run {} iterations on the z-scored Ames houses "
      "at four rates. The vertical axis is a log scale.",
      steps);
  Plot plot{.title = "Four learning curves",
            .x = {.label = "iterations"},
            .y = {.label = "J", .scale = Scale::log, .max = 1e5},
            .rows = 16};
  Table table{.header = {"rate", "last J", "the curve", "verdict"}};
  for (const auto& [alpha, verdict] :
       {std::pair{0.01, "too small"}, std::pair{0.3, "good"},
        std::pair{1.02, "overshooting"}, std::pair{1.1, "diverging"}}) {
    const Descent run = train(houses.x, houses.y, alpha, steps);
    plot.series.push_back(make_learning_curve(rate_label(alpha), run));
    table.rows.push_back({rate_label(alpha), format_integer(run.final_cost),
                          describe_descent(run), verdict});
  }
  lesson.figure(plot);
  lesson.table(table);
  lesson.say(
      "Too small is safe, but slow. **Diverging**, where J grows without "
      "limit, is plain to see if you wait: at first it falls as fast as any. "
      "**Overshooting**, where steps jump past the bottom, is the subtle "
      "one. Its curve looks like that of a small α, and raising α would be "
      "the wrong cure.");
}

void the_weights_bounce(Lesson& lesson, const Dataset& houses) {
  lesson.section("What bounces, and what does not");
  lesson.say("To see overshooting, watch a weight in place of the cost.");
  Plot plot{.title = "The weight of size, step by step",
            .x = {.label = "iterations"},
            .y = {.label = "w₁"},
            .rows = 12};
  for (const double alpha : {0.3, 1.02}) {
    Series weight{.label = rate_label(alpha), .y = {0.0}};
    for (std::size_t k = 1; k <= 16; ++k) {
      weight.y.push_back(train(houses.x, houses.y, alpha, k).model.w[0]);
    }
    plot.series.push_back(weight);
  }
  lesson.figure(plot);
  lesson.say(
      "At the larger rate each step jumps right across the valley. But it "
      "lands a little lower on the other side, so J falls smoothly all the "
      "while. In batch descent on this cost, J may fall, rise, or fall and "
      "then rise. It never goes up and down repeatedly.");

  const std::size_t rows = 10;
  const Descent noisy = in_mini_batches(houses, 0.1, rows, 100);
  lesson.say(
      "When you do see that, look for a bug, or for **mini-batches**: steps "
      "that each use only a few rows, and so are not quite downhill for the "
      "whole. With {} houses to a step, J {}:",
      rows, describe_descent(noisy));
  lesson.figure(Plot{.title = "Mini-batches at α = 0.1, after the first drop",
                     .x = {.label = "iterations", .min = 25},
                     .y = {.label = "J"},
                     .series = {make_learning_curve("", noisy)},
                     .rows = 7});
  lesson.aside(
      "a cost that goes up and down is often blamed on α. In batch descent "
      "it is the weights that bounce, not the cost.");
}

void bug_or_rate(Lesson& lesson, const Dataset& houses) {
  lesson.section("A bad rate, or a bug?");
  lesson.say("A rising cost has a second common cause: a plus for a minus.");
  lesson.show("wrong-sign");
  lesson.say(
      "To tell the two apart, set α to something absurdly small, such as "
      "1e-10. A short enough step downhill must lower the cost. If J still "
      "rises, the fault is in the code.");

  const std::size_t steps = 10;
  Table table{.header = {"code", "rate", fmt::format("ΔJ in {} steps", steps),
                         "the curve"}};
  const auto add_row = [&](const char* code, double alpha,
                           const Descent& run) {
    const double change = run.final_cost - run.initial_cost;
    table.rows.push_back({code, rate_label(alpha),
                          fmt::format("{:+.1e}", change),
                          describe_descent(run)});
    return change;
  };
  const double large = 3;
  const double tiny = 1e-10;
  add_row("right", large, train(houses.x, houses.y, large, steps));
  add_row("+α bug", large, with_the_wrong_sign(houses, large, steps));
  const double right =
      add_row("right", tiny, train(houses.x, houses.y, tiny, steps));
  const double wrong =
      add_row("+α bug", tiny, with_the_wrong_sign(houses, tiny, steps));
  lesson.table(table);
  lesson.check_that("at the tiny rate, only the bug makes J rise",
                    right < 0 && wrong > 0);
  lesson.say(
      "Such an α is for debugging only: it would never finish. The words in "
      "the last column come from the library's `diagnose`. It ignores rises "
      "below 1e-12 of the starting cost, because those are rounding, and "
      "even a converged run has them.");
}

void try_a_grid(Lesson& lesson, const Dataset& houses,
                const Settings& settings) {
  lesson.section("Try a grid of rates");
  lesson.say(
      "To choose α, try rates that are each about three times the last. Run "
      "each for a short while, here up to iteration {}, and overlay the "
      "curves.",
      format_integer(static_cast<double>(settings.iterations)));
  // [grid]
  std::vector<double> rates{0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1};
  if (settings.alpha > 0) rates.push_back(settings.alpha);  // --alpha
  const RateSearch search = search_learning_rate(
      houses.x, houses.y,
      {.rates = rates, .iterations = settings.iterations});
  // [/grid]
  lesson.show("grid");

  const double minimum = curvature(houses.x, houses.y).minimum_cost;
  const double start = search.trials[0].descent.initial_cost;
  Plot curves{.title = "The grid's learning curves",
              .x = {.label = "iterations"},
              .y = {.label = "J", .min = 0, .max = start},
              .rows = 16};
  Plot excess{.title = "The same curves, as height above the minimum",
              .x = {.label = "iterations"},
              .y = {.label = "J − Jmin",
                    .scale = Scale::log,
                    .min = 1e-8,
                    .max = 2 * start},
              .rows = 18};
  Table table{.header = {"rate", "last J", "the curve"}};
  std::vector<double> last_costs;
  for (const RateTrial& trial : search.trials) {
    const std::string label = rate_label(trial.alpha);
    const double last = trial.descent.final_cost;
    curves.series.push_back(make_learning_curve(label, trial.descent));
    excess.series.push_back(
        make_learning_curve(label, trial.descent, minimum));
    table.rows.push_back({label,
                          last < 1e9 ? fmt::format("{:.2f}", last)
                                     : fmt::format("{:.2e}", last),
                          describe_descent(trial.descent)});
    last_costs.push_back(last);
  }
  if (settings.alpha > 0) last_costs.pop_back();
  lesson.figure(curves);
  lesson.table(table);
  lesson.check(
      "the grid's last costs", last_costs,
      "[16101.41, 11053.07, 3461.16, 1003.46, 918.37, 918.13, 918.13]",
      settings.iterations == Settings{}.iterations);

  lesson.say(
      "Good rates are hard to tell apart there. Subtract the minimum, Jmin, "
      "and use a log scale. Steady progress becomes a straight line, and the "
      "steepest line is the best rate.");
  lesson.figure(excess);
  if (!search.largest_steady || !search.best) return;
  const auto finished = std::count_if(
      search.trials.begin(), search.trials.end(),
      [&](const RateTrial& trial) {
        return trial.descent.final_cost - minimum < 1e-12 * start;
      });
  lesson.say(
      "The usual rule is to take the largest rate at which J falls steadily, "
      "here {:g}. Then try one step below it too, since the largest may be "
      "overshooting. {}",
      *search.largest_steady,
      finished > 1 ? "In this run several rates reach the minimum, so judge "
                     "them by their lines and not by their last costs."
                   : fmt::format("Of the steady rates, {:g} ended lowest.",
                                 *search.best));
}

Snapshot curve_and_weight(double alpha) {
  static const Dataset houses = standardize_features(ames());
  static const Curvature bowl = curvature(houses.x, houses.y);
  const std::size_t steps = 100;
  Series weight{.y = {0.0}};
  const Descent run =
      run_steps(houses, steps, [&](Model& model, std::size_t k) {
        const Gradient g = gradient(houses.x, houses.y, model);
        update(model.w, alpha, g.dw);
        model.b -= alpha * g.db;
        if (k < 20) weight.y.push_back(model.w[0]);
      });
  const Plot costs{
      .title = "The cost at " + rate_label(alpha),
      .x = {.label = "iterations", .min = 0, .max = steps},
      .y = {.label = "J", .scale = Scale::log, .min = 500, .max = 1e5},
      .series = {make_learning_curve("", run)},
      .rows = 12};
  const Plot weights{.title = "The weight of size",
                     .x = {.label = "iterations"},
                     .y = {.label = "w₁", .min = -50, .max = 150},
                     .series = {weight},
                     .rows = 12};
  const double factor = 1 - alpha * bowl.eigenvalues.back();
  return {
      {costs, weights},
      fmt::format("Each step multiplies the distance left in the steepest "
                  "direction by {:.3f}. {}",
                  factor,
                  factor < -1 ? "That is past the edge: the jumps grow, and "
                                "sooner or later J does too."
                  : factor < 0
                      ? "The weights jump across the valley, but each jump "
                        "is shorter, so J falls."
                      : "The weights close in from one side, and J falls.")};
}

const LiveFigure live_rate("α",
                           merge_stops(log_stops(0.001, 3, 6),
                                       merge_stops(linear_stops(0.5, 1, 0.05),
                                                   linear_stops(1, 1.1,
                                                                0.01))),
                           curve_and_weight);

void predict_the_edge(Lesson& lesson, const Dataset& houses) {
  lesson.section("Predicting the edge");
  lesson.say(
      "For linear regression you can compute where divergence begins. In "
      "lesson 10, a step covered the share α·λ of the way to the bottom, in "
      "a direction of curvature λ. So it multiplies the distance left by 1 − "
      "α·λ. The distance shrinks only while that factor is above −1, which "
      "means α·λ < 2. The greatest curvature, λmax, is the first to break "
      "that rule:");
  lesson.formula("α < 2 / λmax", R"(\alpha < \frac{2}{\lambda_{\max}})");
  // [edge]
  const Curvature bowl = curvature(houses.x, houses.y);
  const double edge = 2 / bowl.eigenvalues.back();
  const Descent below = train(houses.x, houses.y, 0.99 * edge, 1000);
  const Descent above = train(houses.x, houses.y, 1.01 * edge, 1000);
  // [/edge]
  lesson.show("edge");
  lesson.check("the edge for z-scored Ames", edge, "1.03233");
  lesson.check_that(
      "1% below it, J " + describe_descent(below),
      count_iterations_to_converge(bowl.minimum_cost, below.costs)
          .has_value());
  lesson.check_that("1% above it, J " + describe_descent(above),
                    above.outcome == Outcome::diverged);
  lesson.check("the edge for the unscaled lab data",
               curvature(lab().x, lab().y).largest_stable_rate, "8.377e-7");

  lesson.say(
      "That last number is why lesson 08's α had to be so small. Here is "
      "Ames again, close to its own edge.");
  lesson.live(live_rate, 1.04);

  const Descent over = train(houses.x, houses.y, 1.1, 40);
  lesson.say(
      "The rule also explains how α = 1.1 can take J from {} down to {} "
      "before it "
      "explodes. The other directions converge, and for a moment they hide "
      "the steepest one, where each step multiplies the distance by {:.2f}.",
      format_integer(over.initial_cost),
      format_integer(summarize(over.costs).min),
      1 - 1.1 * bowl.eigenvalues.back());
  lesson.check_that("at α = 1.1, J falls and then rises",
                    diagnose(over) == Diagnosis::fell_then_rose);

  lesson.say(
      "Just under the edge is safe, but slow: at α = 1 that factor is "
      "{:.2f}, so each jump lands almost as far out as the last. Count the "
      "iterations that bring J within a millionth of its minimum:",
      1 - bowl.eigenvalues.back());
  const auto steps_at = [&](double alpha) {
    const Descent run = train(houses.x, houses.y, alpha, 200);
    return count_iterations_to_converge(bowl.minimum_cost, run.costs)
        .value_or(INFINITY);
  };
  lesson.check("at α = 1", steps_at(1.0), "104");
  lesson.check("at α = 0.3", steps_at(0.3), "56");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Too small an α crawls. Too large an α overshoots, and above 2/λmax "
       "it diverges.",
       "If J rises even at a tiny α, the code is wrong.",
       "Scale the features, then try 0.001, 0.003 … 1. Take the largest rate "
       "that falls steadily, or the one below it if that ends lower."});
  lesson.questions(
      {{"J rises at α = 0.1, and it still rises at α = 1e-10. What next?",
        {"Try 1e-20", "Check the signs in the update and the gradient",
         "Run more iterations"},
        'b',
        "A tiny step downhill must lower J. If it does not, the step is not "
        "downhill."},
       {"A bowl's steepest curvature is λ = 4. What does α = 0.4 do in that "
        "direction?",
        {"It approaches from one side", "It diverges",
         "It bounces from side to side, and converges"},
        'c',
        "Each step multiplies the distance by 1 − 0.4·4 = −0.6. The sign "
        "flips and the size shrinks."},
       {"J fell for the first two iterations. Is α safe?",
        {"Not necessarily", "Yes"},
        'a',
        "A direction that diverges can start small, and stay hidden while "
        "the others improve."}});
  lesson.try_this(
      "`./learn 12 --alpha 0.6` adds your own rate to the grid. Find the one "
      "that draws the steepest line. Then try 1.03 and 1.04, on either side "
      "of the edge.");
  lesson.exercises({"learning_rate"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(12);
  Settings settings;
  lesson.options().add_positive("--alpha", settings.alpha,
                                "A learning rate to add to the grid");
  lesson.add_iterations_option(settings.iterations, max_recorded_costs);
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "Too small an α takes forever, and too large an α explodes. How do "
        "you find a good one?");
    const Dataset houses = standardize_features(ames());
    four_rates(lesson, houses);
    the_weights_bounce(lesson, houses);
    bug_or_rate(lesson, houses);
    try_a_grid(lesson, houses, settings);
    predict_the_edge(lesson, houses);
    wrap_up(lesson);
  });
}
