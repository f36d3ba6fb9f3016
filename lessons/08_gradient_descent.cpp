// Lesson 08: batch gradient descent, and a first run that disappoints.

#include <algorithm>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/data/descent_history.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

struct Settings {
  double alpha = 5e-7;
  std::size_t iterations = 1000;

  bool operator==(const Settings&) const = default;
  bool as_in_the_lab() const { return *this == Settings{}; }
};

void the_rule(Lesson& lesson) {
  lesson.section("Step downhill, and repeat");
  lesson.say(
      "You stand on a hillside in fog. You cannot see the valley, but you "
      "can feel the slope under your feet. So you take a short step "
      "downhill and feel again. That is **gradient descent**. Start with "
      "every parameter at zero, and repeat:");
  lesson.formula(
      "wⱼ ← wⱼ − α·∂J/∂wⱼ     for every j\n"
      "b  ← b  − α·∂J/∂b",
      R"(w_j \leftarrow w_j - \alpha \frac{\partial J}{\partial w_j})"
      R"( \text{ for every } j)"
      R"( \qquad b \leftarrow b - \alpha \frac{\partial J}{\partial b})");
  lesson.say(
      "This is lesson 02's update, with the slopes as dw. The minus sign "
      "turns uphill into downhill. The **learning rate** α (alpha) is a "
      "positive number that you choose, and it sets the length of the step. "
      "Steps shorten by themselves near the bottom, because the slopes do.");
  lesson.show("descend-loop");
  lesson.say(
      "One trip around that loop is a step, or **iteration**. Each one reads "
      "the whole batch of houses, so this is called **batch** gradient "
      "descent. In NumPy, where `@` multiplies a matrix by a vector, the "
      "same "
      "loop is:");
  lesson.preformatted(R"(m, n = X.shape
w, b = np.zeros(n), 0.0
for k in range(iterations):
    e = X @ w + b - y                 # every house's error
    dw, db = X.T @ e / m, e.mean()    # our gradient(x, y, model)
    w -= alpha * dw                   # our update(model.w, alpha, g.dw)
    b -= alpha * db
)");
}

Model step_together(MatrixView x, Values y, Model model, double alpha) {
  // [simultaneous]
  const Gradient g = gradient(x, y, model);
  update(model.w, alpha, g.dw);  // w −= α·dw, as one vector operation
  model.b -= alpha * g.db;
  // [/simultaneous]
  return model;
}

Model step_in_place(MatrixView x, Values y, Model model, double alpha) {
  // [in-place]
  for (std::size_t j = 0; j < x.cols; ++j) {
    model.w[j] -= alpha * gradient(x, y, model).dw[j];
  }
  model.b -= alpha * gradient(x, y, model).db;
  // [/in-place]
  return model;
}

void all_at_once(Lesson& lesson) {
  lesson.section("Update everything at once");
  const Matrix x{{1, 2}};
  const std::vector<double> y{3};
  const Model zeros{.w = {0, 0}, .b = 0};
  const double alpha = 0.1;
  const Gradient g = gradient(x, y, zeros);
  lesson.say(
      "Follow one step by hand, with one example: x = {}, y = {}, α = {}. "
      "The model starts by predicting 0, so e = {}. The slopes are e·x = {} "
      "for w, and e for b. The update is **simultaneous**: measure all the "
      "slopes first, then move.",
      format_vector(x.row(0)), y[0], alpha, g.db, format_vector(g.dw));
  lesson.show("simultaneous");
  const Model together = step_together(x, y, zeros, alpha);
  lesson.check("w", together.w, "[0.3, 0.6]");
  lesson.check("b", together.b, "0.3");

  lesson.say(
      "It is easy to write something else: move w₁, then measure the slope "
      "for w₂ with the new w₁ already in place.");
  lesson.show("in-place");
  const Model in_place = step_in_place(x, y, zeros, alpha);
  lesson.check("w, in place", in_place.w, "[0.3, 0.54]");
  lesson.check("b, in place", in_place.b, "0.162");
  lesson.say(
      "Moving w₁ shrank the error, so w₂ moved less, and b less again. This "
      "is another algorithm, a form of **coordinate descent** (one parameter "
      "at a time), and not always a worse one. But each update must wait for "
      "the one before, so it can never be one vector operation.");
}

Descent run_on_the_lab(Lesson& lesson, const Settings& settings) {
  lesson.section("A first run");
  lesson.say(
      "Now the three lab houses, with α set to {:g} and the number of "
      "iterations to {}. The library's `descend` has several methods, and "
      "`streaming` is the loop that you saw first, on SIMD kernels.",
      settings.alpha,
      format_integer(static_cast<double>(settings.iterations)));
  // [descend-on-the-lab]
  Descent run = descend(lab().x, lab().y,
                        {.alpha = settings.alpha,
                         .iterations = settings.iterations,
                         .method = DescentMethod::streaming});
  // [/descend-on-the-lab]
  lesson.show("descend-on-the-lab");
  lesson.say(
      "Before any update, J = {:.2f}. `run.costs` holds J after each update, "
      "counting from 0, so \"iteration 0\" is the cost after the first. The "
      "history stops at {} entries, so that a long run cannot fill the "
      "memory; `run.final_cost` is always there.",
      run.initial_cost, format_integer(max_recorded_costs));

  const std::size_t stride = (run.costs.size() + 9) / 10;
  Table table{.header = {"iteration", "J"}};
  std::vector<double> shown;
  for (std::size_t k = 0; k < run.costs.size(); k += stride) {
    shown.push_back(run.costs[k]);
    table.rows.push_back({format_integer(static_cast<double>(k)),
                          run.costs[k] < 1e9
                              ? fmt::format("{:.2f}", run.costs[k])
                              : fmt::format("{:.2e}", run.costs[k])});
  }
  if (!shown.empty()) lesson.table(table);
  if (settings.as_in_the_lab()) {
    lesson.check("these costs", shown,
                 "[2529.46, 695.99, 694.92, 693.86, 692.81, 691.77, 690.73, "
                 "689.71, 688.70, 687.69]");
    lesson.check("w", run.model.w,
                 "[0.20396569, 0.00374919, -0.0112487, -0.0658614]");
    lesson.check("b", run.model.b, "-0.00223541");
  } else {
    lesson.say("It ends with w = {} and b = {:.4g}.",
               format_vector(run.model.w, 4), run.model.b);
  }
  return run;
}

void plot_the_cost(Lesson& lesson, const Descent& run) {
  lesson.section("Watching the cost");
  if (run.costs.empty()) {
    lesson.say(
        "There is nothing to plot. At this α the very first step sent the "
        "cost out of range, so `descend` kept the starting model.");
    return;
  }
  const bool diverged = run.outcome == Outcome::diverged;
  lesson.figure(Plot{
      .title = "The cost, from before the first step",
      .x = {.label = "steps taken"},
      .y = {.label = "J", .scale = diverged ? Scale::log : Scale::linear},
      .series = {make_learning_curve("", run)},
      .rows = 9});
  constexpr std::size_t tail = 100;
  if (diverged) {
    lesson.say(
        "At this α the cost grows. Each step jumps across the valley and "
        "lands higher on the far side: descent has **diverged**. `descend` "
        "reports that, and stops early if the cost explodes. Lesson 12 "
        "finds the largest α that is safe.");
  } else if (run.costs.size() <= tail + 1) {
    lesson.say("This short run took J from {:.2f} to {:.2f}.",
               run.initial_cost, run.final_cost);
  } else {
    lesson.say(
        "By iteration {} the cost has gone from {:.2f} to {:.2f}. A large "
        "early drop makes whatever follows look flat, so plot the rest on a "
        "scale of its own.",
        tail, run.initial_cost, run.costs[tail]);
    lesson.figure(
        Plot{.title = fmt::format("The cost from iteration {}", tail),
             .x = {.label = "iteration", .min = tail},
             .y = {.label = "J"},
             .series = {{.y = run.costs}},
             .rows = 9});
    const double gain = (run.costs[tail] - run.costs.back()) /
                        static_cast<double>(run.costs.size() - 1 - tail);
    lesson.say(
        "Over this stretch J falls by {:.2g} per iteration, on average.",
        gain);
  }
}

// The lab's own α, whatever the options say.
Snapshot after_steps(double steps) {
  const auto descent_of = [](double count) {
    return train(lab().x, lab().y, Settings{}.alpha,
                 static_cast<std::size_t>(count));
  };
  static const Series whole_run = make_learning_curve("", descent_of(10'000));
  const Descent run = descent_of(steps);
  const std::vector<double> size = column(lab().x, 0);
  const std::vector<double> predicted = predict(lab().x, run.model);
  const Plot fit{.title = "After " + format_count(run.iterations, "step"),
                 .x = {.label = "size, sq ft", .min = 500, .max = 2500},
                 .y = {.label = "price, $1,000s", .min = 0, .max = 600},
                 .series = {{"price", size, lab().y, Style::points},
                            {"predicted", size, predicted, Style::points}},
                 .rows = 11};
  const Plot costs{
      .title = "The cost, on log scales",
      .x = {.label = "steps taken", .scale = Scale::log},
      .y = {.label = "J", .scale = Scale::log, .min = 100},
      .series = {whole_run,
                 {"now", {steps}, {run.final_cost}, Style::points}},
      .rows = 11};
  const double gain = whole_run.y[run.iterations - 1] - run.final_cost;
  return {{fit, costs},
          fmt::format(
              "At α = {:g}, step {} lowers J by {}, to {:.2f}. {}",
              Settings{}.alpha, format_integer(steps),
              gain < 100 ? fmt::format("{:.2g}", gain) : format_integer(gain),
              run.final_cost,
              gain > 1 ? "The weight of size is doing nearly all the work."
                       : "The weight of size has done what it can, and the "
                         "other weights barely move.")};
}

const LiveFigure live_steps("steps",
                            merge_stops(linear_stops(1, 9, 1),
                                        log_stops(10, 10'000, 8)),
                            after_steps);

void step_by_step(Lesson& lesson) {
  lesson.section("Step by step");
  lesson.say(
      "Now see what the steps do to the predictions, which all start at "
      "zero. Each mark on a log scale is a fixed multiple of the last, so "
      "the first ten steps get as much room as the last nine thousand.");
  lesson.live(live_steps, 1);
}

void judge_the_fit(Lesson& lesson, const Descent& run,
                   const Settings& settings) {
  lesson.section("Is it any good?");
  const std::vector<double> predicted = predict(lab().x, run.model);
  Table table{.header = {"house", "predicted", "price", "error"}};
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    table.rows.push_back({fmt::format("{}", i + 1),
                          fmt::format("{:.5g}", predicted[i]),
                          fmt::format("{:g}", lab().y[i]),
                          fmt::format("{:+.4g}", predicted[i] - lab().y[i])});
  }
  lesson.table(table);
  if (settings.as_in_the_lab()) {
    lesson.check("predictions", predicted, "[426.19, 286.17, 171.47]");
  }
  lesson.say("This run ends at J = {:.5g}, while w* and b* reach {:.2g}. {}",
             run.final_cost, cost(lab().x, lab().y, lab_optimum()),
             run.outcome == Outcome::diverged
                 ? "More iterations would make it worse."
             : run.final_cost > 10
                 ? "The fit is poor, and descent is still creeping."
                 : "The fit is close, after a very long walk.");

  const Gradient first = gradient(lab().x, lab().y, {.w = {0, 0, 0, 0}});
  lesson.say(
      "Here is a clue. At the start, the slope for size is {} and the slope "
      "for floors is {}. One α must serve both. An α small enough to be safe "
      "for size hardly moves the other weights. Lesson 10 explains this, and "
      "cures it.",
      format_integer(first.dw[0]), format_integer(first.dw[2]));
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Gradient descent repeats one step: subtract α times the slope from "
       "every parameter.",
       "Measure all the slopes before you move any parameter. That makes the "
       "update one vector operation.",
       "A falling cost does not prove a good fit. Plot the tail of the "
       "curve, and look at the predictions."});
  lesson.questions(
      {{"The model is exactly at the minimum. What does one more step do?",
        {"Nothing", "It moves each weight by α", "It raises the cost"},
        'a',
        "Every slope is zero there, and α times zero is zero."},
       {"w₁ is 2, its slope is −30 and α is 0.1. What is w₁ after one step?",
        {"−1", "5", "2.1"},
        'b',
        "2 − 0.1 × (−30) = 5. A negative slope raises the weight, and the "
        "step is α times the slope, not α itself."},
       {"You list every house twice. What changes?",
        {"Each step goes twice as far", "The cost doubles",
         "Each step takes twice the work"},
        'c',
        "J and its slopes are averages, so they stay the same. But every "
        "step must read every row."}});
  lesson.try_this(
      "be bolder: `./learn 8 --alpha 9e-7`. Then be patient instead: "
      "`./learn 8 --iterations 100000`. Does either one fit the houses?");
  lesson.exercises({"descent_step"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(8);
  Settings settings;
  lesson.add_alpha_option(settings.alpha);
  lesson.add_iterations_option(settings.iterations, 100'000'000);
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "You know which way is downhill. How do you get to the bottom?");
    the_rule(lesson);
    all_at_once(lesson);
    const Descent run = run_on_the_lab(lesson, settings);
    plot_the_cost(lesson, run);
    step_by_step(lesson);
    judge_the_fit(lesson, run, settings);
    wrap_up(lesson);
  });
}
