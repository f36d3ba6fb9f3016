// Lesson 20: the whole workflow, on any table. It teaches with the library of
// `./learn fit`, whose parts are listed in tools/fit/report.hpp.

#include <algorithm>
#include <string>
#include <vector>

#include "kit/page/lesson.hpp"
#include "tools/fit/formatting.hpp"
#include "tools/fit/report.hpp"
#include "tools/fit/workflow/diagnostics.hpp"

using namespace lanefit;
using namespace lanefit::kit;
using namespace lanefit::workflow;

namespace {

void reading(Lesson& lesson, const Problem& problem) {
  lesson.section("What was read");
  lesson.say(
      "Start by checking the reading, because no arithmetic can repair a "
      "table that was misunderstood.");
  write_input_summary(lesson, problem);
}

// Lesson 10's rule of thumb.
std::string scaling_verdict(const ColumnSummary& column) {
  const double reach = std::max(-column.min, column.max);
  if (column.min == column.max) return "constant";
  if (reach >= 100 || reach <= 0.3 || column.max - column.min <= 0.3)
    return "yes";
  return reach > 3 ? "may help" : "no";
}

void the_features(Lesson& lesson, const Design& design) {
  lesson.section("The features and their ranges");
  lesson.say(
      "One learning rate has to suit every weight, so descent wants each "
      "feature to run from about −1 to 1 (lesson 10). A range far wider, "
      "narrower or further from zero than that needs scaling.");
  Table ranges{.header = {"column", "min", "max", "mean", "σ", "scale it?"}};
  std::vector<std::string> categories;
  bool has_powers = false;
  for (const Input& input : design.inputs) {
    if (input.is_category()) {
      categories.push_back(fmt::format(
          "{} has {} labels; its baseline is {}.",
          format_name(input.column.name), input.column.labels.size(),
          format_name(input.column.labels[0])));
      continue;
    }
    has_powers = has_powers || input.is_curve();
    const ColumnSummary& column = input.summary;
    ranges.rows.push_back(
        {format_label(input.column.name), format_rounded(column.min, 4),
         format_rounded(column.max, 4), format_rounded(column.mean, 4),
         format_rounded(column.deviation, 4), scaling_verdict(column)});
  }
  if (!ranges.rows.empty()) lesson.table(ranges);
  if (has_powers) {
    lesson.say(
        "Powers (lesson 13) are taken of a column's distance from its "
        "center, where rounding does least harm. The weights are turned back "
        "into those of plain powers afterwards.");
  }
  lesson.say(
      "A column may hold labels, or **categories**, such as the names of "
      "districts. Labels have no size, so `--categories` gives them "
      "**one-hot encoding**. One label is the baseline, and each of the "
      "others becomes a feature that is 1 on its own rows and 0 "
      "elsewhere.");
  if (!categories.empty()) lesson.bullets(categories);
}

void choosing_a_rate(Lesson& lesson) {
  lesson.section("Gradient descent");
  lesson.say(
      "Scaling never hurts, so every feature becomes a z-score, and so does "
      "the target. The bowl's steepest curvature, λmax, then tells the "
      "largest rate that is stable (lesson 12), and half of it is safe.");
  lesson.formula("α = 1 / λmax", R"(\alpha = \frac{1}{\lambda_{\max}})");
  lesson.show("tuned-descent");
}

void how_descent_went(Lesson& lesson, const CheckedDescent& descent) {
  const Descent& run = descent.run;
  lesson.say("Rates up to {:.3g} are stable here, so α = {:.3g}.",
             descent.largest_stable_rate, descent.alpha);
  // The curve is drawn until it is all but flat, and a little beyond.
  const double fall = run.initial_cost - run.final_cost;
  Series costs{.y = {run.initial_cost}};
  std::size_t last_steep = 0;
  for (std::size_t k = 0; k < run.costs.size() && k < 2 * last_steep + 10;
       ++k) {
    if (run.costs[k] - run.final_cost > 0.01 * fall) last_steep = k;
    costs.y.push_back(run.costs[k]);
  }
  if (fall > 0) {
    lesson.figure(
        Plot{.title = fmt::format("The learning curve: the first {}",
                                  format_count(costs.y.size() - 1, "step")),
             .x = {.label = "steps"},
             .y = {.label = "J, on z-scores"},
             .series = {costs},
             .rows = 10});
  }
  lesson.say(
      "A flat curve is no proof of arrival (lesson 11), so descent's "
      "predictions are compared with the exact fit's. {}",
      descent.converged
          ? fmt::format("After {} they agree: descent **converged**.",
                        format_count(run.iterations, "step"))
          : fmt::format("After {} they still differ by {:.2g} of the "
                        "target's σ: descent **did not converge**. Some "
                        "features are so alike that the bowl is a long, flat "
                        "valley, which scaling cannot cure.",
                        format_count(run.iterations, "step"), descent.gap));
}

void the_exact_fit(Lesson& lesson, const Fit& fit,
                   const CheckedDescent& descent) {
  lesson.section("The exact fit");
  lesson.say(
      "A linear model's best weights can also be solved for directly, with "
      "no rate and no steps (lesson 09). To compare the two, use the **root "
      "mean square error**: the size of a typical miss, in the target's own "
      "units.");
  lesson.formula("RMSE = √(Σe² / m) = √(2J)",
                 R"(\text{RMSE} = \sqrt{\frac{1}{m}\sum e^2} = \sqrt{2J})");
  lesson.table({{"solver", "RMSE"},
                {{"exact", fmt::format("{:.8g}", fit.exact_rmse)},
                 {"descent", fmt::format("{:.8g}", descent.rmse)}}});
}

void interpreting(Lesson& lesson, const Analysis& analysis) {
  lesson.section("The weights, in your units");
  lesson.say(
      "A weight depends on its feature's unit, so the table ranks columns by "
      "their **effect**, which for a plain number is the weight's size × σ. "
      "Other houses would give other weights, and the **95% interval** is "
      "the "
      "range that these rows leave open. If it includes 0, even the sign is "
      "in doubt. Lesson 21 shows where it comes from.");
  write_weights(lesson, analysis.problem, analysis.fit);
  write_key_features(lesson, analysis.problem, analysis.fit);
  write_warnings(lesson, analysis.fit.severe_warnings);
  write_warnings(lesson, analysis.fit.warnings);

  const Model& model = analysis.fit.model;
  const Request& request = analysis.options.request;
  if (!request.target.empty() || !request.features.empty() ||
      !request.categories.empty() || request.degree > 1 ||
      analysis.options.ridge || !request.drop.empty() ||
      !analysis.options.skip.empty() || !request.missing.empty()) {
    return;
  }
  lesson.check("the weights, as in lesson 09", model.w,
               "[0.12659, -17.273, -28.550, -0.88521]");
  lesson.check("the intercept", model.b, "113.257");
}

void judging(Lesson& lesson, const Analysis& analysis) {
  lesson.section("Does it work on rows it never saw?");
  lesson.say(
      "The error on the rows that chose the weights flatters the model, and "
      "so does **R²**, the share of the target's variance that it explains "
      "there. Lesson 13 held rows out, and found that one split can be "
      "lucky. "
      "**Leave-one-out** takes the luck away: it predicts each row in turn "
      "from all the others. The score to beat is that of ignoring the "
      "features and always guessing the mean.");
  write_accuracy(lesson, analysis);
  lesson.say(
      "A model that does much worse on new rows has learned its own rows' "
      "noise: it is **overfitting**. Lesson 22 gets all those predictions "
      "from a single fit, and explains a cure, `--ridge`.");
}

void looking_at_the_misses(Lesson& lesson, const Analysis& analysis) {
  lesson.section("The misses");
  lesson.say(
      "One number cannot say where a model goes wrong, so plot each row's "
      "miss, or **residual**. A point on its own is a row to look up in the "
      "file. A row's **Cook's distance** is how far the fit would move "
      "without it "
      "(lesson 21).");
  write_residuals(lesson, analysis.problem, analysis.fit);
}

void wrap_up(Lesson& lesson) {
  lesson.recap({
      "Check what was read and what was left out before any result.",
      "Scale, pick α from the curvature, and check that descent arrived.",
      "Read a weight with its interval, and the other features held fixed.",
      "Judge a model on rows left out, against guessing the mean.",
      "Plot the misses, and look up the rows that stand apart.",
  });
  lesson.questions({
      {"You add ten columns of random numbers. What happens to the RMSE on "
       "the rows that were fitted?",
       {"It rises", "It falls a little", "It stays exactly the same"},
       'b',
       "The old model is still on offer, with ten weights of 0, and chance "
       "patterns let the fit do slightly better. Only held-out rows show "
       "that the gain is false."},
      {"A table has each house's size in square feet and again in square "
       "meters. What can you still trust?",
       {"The predictions", "Each of the two weights", "Neither"},
       'a',
       "Weight can move from one column to the other without changing any "
       "prediction, so neither weight means anything alone."},
      {"A column holds postal codes. How should it enter the model?",
       {"As a number", "As a z-score", "As categories"},
       'c',
       "As a number, scaled or not, code 50020 would get a price halfway "
       "between those of 50010 and 50030. One-hot features give each code "
       "its own."},
  });
  lesson.try_this(
      "run `./learn 20 --degree 3`, then `--degree 12`, and watch the "
      "leave-one-out error. Then save a spreadsheet of your own as CSV and "
      "run `./learn fit FILE "
      "--target COLUMN`.");
  lesson.exercises({"z_score", "unscale"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(20);
  Analysis analysis;
  register_analysis(lesson, analysis);
  lesson.set_report_condition([&] { return !analysis.uses_ames; });
  return lesson.run(argc, argv, [&] {
    if (!analysis.uses_ames) return write_report(lesson, analysis);
    lesson.opening(
        "How do you get from a file to a model that you can trust?");
    lesson.say(
        "This lesson takes the course's steps in the order that real work "
        "needs them. Here it runs on the Ames house sales, with prices in "
        "$1,000s; `./learn fit FILE` reports on any table of yours, result "
        "first.");
    reading(lesson, analysis.problem);
    the_features(lesson, analysis.problem.design);
    choosing_a_rate(lesson);
    const CheckedDescent descent =
        check_descent(analysis.problem.data, analysis.fit.exact);
    how_descent_went(lesson, descent);
    the_exact_fit(lesson, analysis.fit, descent);
    interpreting(lesson, analysis);
    judging(lesson, analysis);
    looking_at_the_misses(lesson, analysis);
    write_predictions(lesson, analysis);
    wrap_up(lesson);
  });
}
