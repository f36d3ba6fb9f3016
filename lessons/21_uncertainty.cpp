// Lesson 21: how far a fitted weight may be from the truth.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

constexpr std::size_t usual_houses = 25;
constexpr std::size_t repeats = 1000;

// From −1 to 1. The engine gives the same numbers on every system, which the
// standard's distributions do not.
double chance(std::mt19937& engine) {
  return static_cast<double>(engine()) / 0x1p31 - 1;
}

// [town]
constexpr double true_w = 0.12;
constexpr double true_b = 20;

Dataset sample_of(std::size_t m, std::mt19937& engine) {
  Dataset houses{Matrix(m, 1), std::vector<double>(m)};
  for (std::size_t i = 0; i < m; ++i) {
    const double size = 1500 + 1000 * chance(engine);  // chance: −1 to 1
    const double luck = chance(engine) + chance(engine) + chance(engine);
    houses.x(i, 0) = size;
    houses.y[i] = true_w * size + true_b + 40 * luck;
  }
  return houses;
}
// [/town]

std::vector<Model> fits_of(std::size_t m, std::size_t samples) {
  std::mt19937 engine(1);
  std::vector<Model> fits;
  for (std::size_t k = 0; k < samples; ++k) {
    const Dataset houses = sample_of(m, engine);
    fits.push_back(least_squares(houses.x, houses.y).model);
  }
  return fits;
}

std::vector<double> first_weights(const std::vector<Model>& fits) {
  std::vector<double> weights(fits.size());
  std::transform(fits.begin(), fits.end(), weights.begin(),
                 [](const Model& fit) { return fit.w[0]; });
  return weights;
}

// NaN lifts the pen, so one series can hold many separate lines.
void add_line(Series& series, double x0, double y0, double x1, double y1) {
  series.x.insert(series.x.end(), {x0, x1, NAN});
  series.y.insert(series.y.end(), {y0, y1, NAN});
}

Snapshot scatter_at(double m) {
  const std::vector<Model> fits = fits_of(static_cast<std::size_t>(m), 100);
  Series lines;
  for (std::size_t k = 0; k < 8; ++k) {
    add_line(lines, 0, fits[k].b, 3000, fits[k].w[0] * 3000 + fits[k].b);
  }
  const std::vector<double> weights = first_weights(fits);
  const ColumnSummary w = summarize(weights);
  return {{Plot{.title = "Eight samples' lines",
                .x = {.label = "size, sq ft", .min = 0, .max = 3000},
                .y = {.label = "price, $1,000s", .min = -100, .max = 500},
                .series = {lines},
                .rows = 12},
           Plot{.title = "A hundred samples' weights",
                .x = {.label = "sample", .min = 0, .max = 100},
                .y = {.label = "w", .min = 0.04, .max = 0.2},
                .series = {{.y = weights, .style = Style::points}},
                .rows = 12}},
          fmt::format("With {} houses to a sample, the weights run from "
                      "{:.3f} to {:.3f}, and their standard deviation is "
                      "{:.4f}. {}",
                      format_integer(m), w.min, w.max, w.deviation,
                      w.deviation > true_w / 5
                          ? "One such sample could mislead you badly."
                      : w.deviation > true_w / 20
                          ? "One sample gives you a rough idea."
                          : "Any one sample comes close to the truth.")};
}

const LiveFigure live_scatter("houses", log_stops(5, 1000, 6, 1), scatter_at);

void the_weights_scatter(Lesson& lesson, std::size_t m) {
  lesson.section("Other houses, another answer");
  lesson.say(
      "Had other houses been sold in Ames, you would have fitted other "
      "weights. To see how different, invent a town where you know the "
      "truth. A square foot is worth ${:.0f} there, so w = 0.12 in $1,000s. "
      "Each sale has some luck in it, which no feature explains: **random "
      "noise**.",
      1000 * true_w);
  lesson.show("town");
  lesson.say(
      "The m houses that you happen to see are a **random sample**. Draw "
      "many samples, and fit a line to each. Every fit is the best for its "
      "own houses, and none finds exactly w = {}.",
      true_w);
  lesson.live(live_scatter, static_cast<double>(m));

  lesson.say(
      "The standard deviation of a weight, from one sample to the next, is "
      "its **standard error**: the typical distance between your answer and "
      "the truth. Measure it on {} samples of each size:",
      format_integer(repeats));
  Table table{.header = {"m", "mean weight", "standard error", "times √m"}};
  std::vector<double> products;
  for (const std::size_t houses : {25, 100, 400}) {
    const ColumnSummary w =
        summarize(first_weights(fits_of(houses, repeats)));
    products.push_back(w.deviation * std::sqrt(houses));
    table.rows.push_back({fmt::format("{}", houses),
                          fmt::format("{:.4f}", w.mean),
                          fmt::format("{:.4f}", w.deviation),
                          fmt::format("{:.3f}", products.back())});
  }
  lesson.table(table);
  lesson.check_that("the last column is steady, to within a tenth",
                    summarize(products).max < 1.1 * summarize(products).min);
  lesson.say(
      "The fits are right on average, and their error shrinks as 1/√m. To be "
      "twice as sure, you need four times the houses.");
}

void an_interval(Lesson& lesson, std::size_t m) {
  lesson.section("Give or take");
  lesson.say(
      "In real life you get one sample. Even so, `uncertainty` can estimate "
      "the standard error from it, in a way that you will see next. Go about "
      "two standard errors either side of the weight, and you have a 95% "
      "**confidence interval**. Does it catch the truth?");
  std::mt19937 engine(2);
  Series catches{.label = "catches it"};
  Series misses{.label = "misses"};
  const std::size_t drawn = 20;
  std::size_t caught = 0;
  for (std::size_t k = 1; k <= repeats; ++k) {
    // [interval]
    const Dataset houses = sample_of(m, engine);
    const Uncertainty u = uncertainty(houses.x, houses.y);
    const double w = u.fit.model.w[0];
    const double t = t_multiplier(u.degrees_of_freedom).value();  // about 2
    const double margin = t * u.classical.w[0].value();
    const bool holds_truth = std::abs(w - true_w) <= margin;
    // [/interval]
    if (holds_truth) ++caught;
    if (k <= drawn) {
      const auto at = static_cast<double>(k);
      add_line(holds_truth ? catches : misses, at, w - margin, at,
               w + margin);
    }
  }
  lesson.show("interval");
  lesson.figure(
      Plot{.title = fmt::format(
               "The first {} intervals; the dashed line is the truth", drawn),
           .x = {.label = "sample", .min = 0, .max = drawn + 1},
           .y = {.label = "w", .marks = {{"", true_w}}},
           .series = {catches, misses}});
  lesson.check_that(
      fmt::format("{} of {} intervals catch it: about 95 in 100", caught,
                  format_integer(repeats)),
      caught >= 930 && caught <= 970, m == usual_houses);
  lesson.say(
      "That is all that 95% means: the method works that often. You never "
      "learn whether your own interval is one of the misses. The multiplier "
      "is **Student's t**. It is {:.2f} for {} houses and {:.2f} for very "
      "many, since with few the standard error is itself a rough guess.",
      t_multiplier(m - 2).value(), m, t_multiplier(1'000'000).value());
}

// The n weights' and then b's. On Ames every one is defined.
std::vector<double> listed(const StandardErrors& errors) {
  std::vector<double> all;
  all.reserve(errors.w.size() + 1);
  for (const auto& error : errors.w) {
    all.push_back(error.value());
  }
  all.push_back(errors.b.value());
  return all;
}

void the_formula(Lesson& lesson, const Uncertainty& on_ames) {
  lesson.section("The textbook's formula");
  lesson.say(
      "A line is hard to pin down when the noise is large, and easy when the "
      "houses are many and of very different sizes. The errors e give s, an "
      "estimate of the noise's standard deviation. For one feature with mean "
      "μ, the standard error SE follows:");
  lesson.formula("s² = Σe² / (m − n − 1)        SE = s / √Σ(x − μ)²",
                 R"(s^2 = \frac{\sum e^2}{m - n - 1} \qquad \mathrm{SE} =)"
                 R"( \frac{s}{\sqrt{\sum (x - \mu)^2}})");
  lesson.say(
      "Why not divide by m? A line passes through any two houses, so two "
      "rows tell you nothing about noise. Each of the n + 1 parameters uses "
      "up a row, and the spare rows are the **degrees of freedom**. With "
      "several features, lesson 09's inverse does the dividing. Take entry j "
      "of its diagonal, where X has its column of ones:");
  lesson.formula("SE(wⱼ) = √( s²·[(XᵀX)⁻¹]ⱼⱼ )",
                 R"(\mathrm{SE}(w_j) = \sqrt{s^2 \left[(X^\top X)^{-1})"
                 R"(\right]_{jj}})");
  lesson.show("standard-errors-loop");
  const std::vector<double> se = listed(on_ames.classical);
  lesson.check("on Ames, for the four weights and b", se,
               "[0.00209, 1.164, 1.910, 0.0283, 3.359]");
  lesson.say(
      "So a square foot in Ames is worth ${:.0f}, with a standard error of "
      "${:.0f}. Or so the formula says.",
      1000 * on_ames.fit.model.w[0], 1000 * se[0]);
}

// [bootstrap]
Dataset resampled(const Dataset& houses, std::mt19937& engine) {
  Dataset drawn = houses;
  for (std::size_t i = 0; i < drawn.y.size(); ++i) {
    const std::size_t pick = engine() % houses.y.size();  // may come up again
    std::ranges::copy(houses.x.row(pick), drawn.x.row(i).begin());
    drawn.y[i] = houses.y[pick];
  }
  return drawn;
}
// [/bootstrap]

// Returns the standard error of size's weight.
double a_second_opinion(Lesson& lesson, const Uncertainty& on_ames) {
  lesson.section("A second opinion");
  lesson.say(
      "You cannot sell Ames again, but you can let its houses stand in for "
      "the town. Draw {} of them at random, putting each one back, so that "
      "some come twice and some never. Fit those, repeat {} times, and "
      "measure the scatter as before. This is the **bootstrap**.",
      format_integer(static_cast<double>(ames().y.size())),
      format_integer(repeats));
  lesson.show("bootstrap");
  std::mt19937 engine(1);
  std::vector<double> weights(repeats);
  for (double& weight : weights) {
    const Dataset houses = resampled(ames(), engine);
    weight = least_squares(houses.x, houses.y).model.w[0];
  }
  const double scatter = summarize(weights).deviation;
  lesson.check("the standard error for size, by resampling", scatter,
               "0.008");
  lesson.say(
      "That is {:.1f} times what the formula said. The formula has one s for "
      "all rows: it assumes that every house is equally noisy. That was true "
      "in the invented town.",
      scatter / listed(on_ames.classical)[0]);
  return scatter;
}

void look_at_the_misses(Lesson& lesson, const Uncertainty& on_ames) {
  lesson.section("Look at the misses");
  lesson.say(
      "A **residual plot** shows each row's residual, y − f, against a "
      "feature or against the prediction. Equal noise would make a level "
      "band.");
  std::vector<double> residuals = on_ames.errors;  // which are f − y
  std::ranges::transform(residuals, residuals.begin(), std::negate{});
  const std::vector<double> size = column(ames().x, 0);
  const auto pull = [&](std::size_t i) {
    return on_ames.cooks_distance(i).value();
  };
  std::vector<std::size_t> rows(size.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::partial_sort(rows, rows.begin() + 3, std::greater{}, pull);
  rows.resize(3);

  Series hardest{.label = "pull hardest", .style = Style::points};
  Table table{
      .header = {"row, from 0", "size", "price", "residual", "leverage"}};
  std::vector<double> distances;
  for (const std::size_t i : rows) {
    hardest.x.push_back(size[i]);
    hardest.y.push_back(residuals[i]);
    distances.push_back(pull(i));
    table.rows.push_back({fmt::format("{}", i), format_integer(size[i]),
                          format_integer(ames().y[i]),
                          format_integer(residuals[i]),
                          fmt::format("{:.3f}", on_ames.leverages[i])});
  }
  lesson.figure(
      Plot{.title = "The residuals on Ames: below 0, the model asks too much",
           .x = {.label = "size, sq ft"},
           .y = {.label = "y − f, $1,000s"},
           .series = {{"houses", size, residuals, Style::points}, hardest},
           .rows = 15});
  lesson.say(
      "This is a fan: the misses grow with size. And the large houses are "
      "the ones that tilt the line most, like children at the end of a "
      "seesaw. Raise one house's price by $1, refit, and its own prediction "
      "rises by some share of that dollar. The share is its **leverage**, h. "
      "It averages {:.4f} here. Three huge, cheap houses have far more:",
      summarize(on_ames.leverages).mean);
  lesson.table(table);
  lesson.say(
      "**Cook's distance** combines leverage and error, to say how far all "
      "the predictions would move without a row. About 1 is a lot.");
  lesson.check("Cook's distance of those three", distances,
               "[1.25, 1.06, 0.37]");
  lesson.say(
      "The weight of size depends on whether a sample happens to hold them. "
      "Look such rows up, and mend any that are mistyped. Do not drop a true "
      "one for being awkward: the next sample will have its like.");
}

void robust_errors(Lesson& lesson, const Uncertainty& on_ames,
                   double by_resampling) {
  lesson.section("Let each row speak for itself");
  lesson.say(
      "The cure is to give up the shared s. Take each row's own miss as its "
      "noise, work out how far a miss of that size moves each weight, add "
      "the squares, and take the root. A row pulls the fit toward itself and "
      "so hides part of its miss; dividing by 1 − h restores it. The result "
      "is the **robust standard error**, in the version called HC3.");
  lesson.show("robust-loop");
  const std::vector<double> classical = listed(on_ames.classical);
  const std::vector<double> robust = listed(on_ames.robust);
  lesson.check("robust, for the four weights and b", robust,
               "[0.00832, 2.427, 2.979, 0.0370, 4.959]");
  lesson.check_that("for size, resampling agrees to within a tenth",
                    std::abs(by_resampling / robust[0] - 1) < 0.1);

  const double t = t_multiplier(on_ames.degrees_of_freedom).value();
  const auto dollars = [](double value) {
    return format_integer(1000 * value);
  };
  Table table{.header = {"in dollars", "weight", "textbook SE", "robust SE",
                         "robust 95% interval"}};
  for (std::size_t j = 0; j < feature_names.size(); ++j) {
    const double w = on_ames.fit.model.w[j];
    table.rows.push_back({std::string(feature_names[j]), dollars(w),
                          dollars(classical[j]), dollars(robust[j]),
                          fmt::format("{} to {}", dollars(w - t * robust[j]),
                                      dollars(w + t * robust[j]))});
  }
  lesson.table(table);
  lesson.say(
      "No interval includes 0, so luck alone is a poor explanation for any "
      "of these weights. Where the noise is equal, the two kinds nearly "
      "agree, so make the robust one your habit. Both take the rows to be "
      "independent sales, and neither shows that a feature causes a price.");
}

void near_copies(Lesson& lesson, const Uncertainty& on_ames) {
  lesson.section("Two features that say the same thing");
  lesson.say(
      "One more thing can make a weight unsure. Have a surveyor measure "
      "every house again, to within 5 sq ft, and give the model both sizes.");
  std::mt19937 engine(2);
  const Matrix& x = ames().x;
  std::vector<double> surveyed = column(x, 0);
  for (double& size : surveyed) {
    size += 5 * chance(engine);
  }
  const Matrix both = from_columns(
      {column(x, 0), column(x, 1), column(x, 2), column(x, 3), surveyed});
  const Uncertainty twice = uncertainty(both, ames().y);

  Table table{.header = {"in dollars", "weight", "robust SE", "inflation"}};
  const auto add_row = [&](const char* name, const Uncertainty& u,
                           std::size_t j) {
    table.rows.push_back({name, format_integer(1000 * u.fit.model.w[j]),
                          format_integer(1000 * listed(u.robust)[j]),
                          format_integer(u.variance_inflation[j].value())});
  };
  add_row("size, before", on_ames, 0);
  add_row("size, now", twice, 0);
  add_row("surveyed size", twice, 4);
  lesson.table(table);
  const Model& model = twice.fit.model;
  lesson.say(
      "Neither weight can now be told from 0. Yet they add up to ${:.0f}, "
      "and the typical miss has barely moved, from ${} to ${}. The data know "
      "what the two are worth together, but not how to split it. This is "
      "**collinearity**. It spoils weights, and spares predictions.",
      1000 * (model.w[0] + model.w[4]),
      format_integer(1000 * rmse(predict(x, on_ames.fit.model), ames().y)),
      format_integer(1000 * rmse(predict(both, model), ames().y)));
  lesson.check_that("both weights are within two standard errors of 0",
                    std::abs(model.w[0]) < 2 * listed(twice.robust)[0] &&
                        std::abs(model.w[4]) < 2 * listed(twice.robust)[4]);
  lesson.say(
      "The last column is the **variance inflation**: how many times larger "
      "the textbook's SE² is than if the feature were uncorrelated with the "
      "rest. Above 10 or so, drop a copy, or use the next lesson's cure. "
      "Ames itself is fine:");
  std::vector<double> inflation(x.cols());
  std::ranges::transform(on_ames.variance_inflation, inflation.begin(),
                         [](const auto& factor) { return factor.value(); });
  lesson.check("its four features' inflation", inflation,
               "[1.77, 1.48, 1.42, 1.17]");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A standard error is a weight's scatter from sample to sample. It "
       "shrinks as 1/√m, and about two each way make a 95% interval.",
       "The textbook's formula assumes equal noise. Plot the residuals, and "
       "use robust errors or the bootstrap.",
       "Near-copies make their weights unsure, and leave predictions good."});
  lesson.questions(
      {{"With 200 rows, a weight's standard error is 6. About how many rows "
        "would bring it down to 2?",
        {"600", "1,800", "No number would"},
        'b',
        "A third of the error takes 3² = 9 times the rows."},
       {"An hour in the library gets a weight of −5 marks, with a standard "
        "error of 7. What have you learned?",
        {"The library lowers marks", "The library has no effect",
         "Little: it could help or harm"},
        'c',
        "The interval runs from about −19 to +9. It includes 0, and it "
        "includes large effects too."},
       {"You paste a table's rows in four times over, and fit again. What "
        "happens to the standard errors?",
        {"They halve, and you are twice as sure", "They halve, and mislead",
         "They stay the same"},
        'b',
        "The formulas take every row for fresh evidence. Copies are not, and "
        "nor, quite, are repeated measurements of one house."}});
  lesson.try_this(
      "`./learn 21 --houses 3` leaves one degree of freedom. Guess first: do "
      "the intervals still catch the truth about 95 times in 100? Then look "
      "at Student's t, and at the axis of their plot.");
  lesson.exercises({"standard_error"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(21);
  std::size_t m = usual_houses;
  lesson.options().add_count("--houses", m, 3, 10'000,
                             "How many houses are in each invented sample");
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "A fit gives each weight to many digits. How many of them can you "
        "believe?");
    the_weights_scatter(lesson, m);
    an_interval(lesson, m);
    const Uncertainty on_ames = uncertainty(ames().x, ames().y);
    the_formula(lesson, on_ames);
    const double by_resampling = a_second_opinion(lesson, on_ames);
    look_at_the_misses(lesson, on_ames);
    robust_errors(lesson, on_ames, by_resampling);
    near_copies(lesson, on_ames);
    wrap_up(lesson);
  });
}
