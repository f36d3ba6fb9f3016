// Lesson 10: why descent crawls on raw features, and how scaling cures it.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/data/descent_history.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

// The options, which are for the unscaled path.
struct {
  double alpha = 7e-6;
  std::size_t iterations = 100;
} settings;

std::vector<double> centered(std::vector<double> values) {
  const double mean = summarize(values).mean;
  for (double& value : values) {
    value -= mean;
  }
  return values;
}

// Ames by size and age alone. Centering keeps b at 0, so that the cost
// depends on two numbers and can be drawn.
Dataset size_and_age() {
  return {from_columns(
              {centered(column(ames().x, 0)), centered(column(ames().x, 3))}),
          centered(ames().y)};
}

// The cost from above, with age's weight across and size's weight up, and
// the path that descent takes over it. A contour of radius 1 passes through
// the start.
Plot map_of_descent(const Dataset& data, double alpha, std::size_t steps,
                    const std::vector<double>& radii) {
  Model model{.w = {0, 0}};
  Series path{"descent", {0}, {0}, Style::path};
  for (std::size_t k = 0; k < steps; ++k) {
    update(model.w, alpha, gradient(data.x, data.y, model).dw);
    path.x.push_back(model.w[1]);
    path.y.push_back(model.w[0]);
  }
  // Contours need J at thousands of places. The shape of the bowl gives it
  // without a pass over the houses for each.
  const Curvature bowl = curvature(data.x, data.y);
  const Model best = least_squares(data.x, data.y).model;
  const auto height = [=](double age, double size) {
    const std::array away{size - best.w[0], age - best.w[1], 0.0};
    double j = bowl.minimum_cost;
    for (std::size_t axis = 0; axis < away.size(); ++axis) {
      const double d = dot(bowl.directions.row(axis), away);
      j += bowl.eigenvalues[axis] * d * d / 2;
    }
    return j;
  };
  Contours contours{"equal cost", height};
  for (const double radius : radii) {
    contours.levels.push_back(
        std::lerp(bowl.minimum_cost, height(0, 0), radius * radius));
  }
  return {.x = {.label = "weight of age"},
          .y = {.label = "weight of size"},
          .series = {path,
                     {"start", {0}, {0}, Style::points},
                     {"minimum", {best.w[1]}, {best.w[0]}, Style::points}},
          .contours = contours,
          .equal_aspect = true};
}

// The bowl's two curvatures, flattest first. On centered data b's own is
// exactly 1, and is left out.
std::vector<double> curvatures_of(const Dataset& data) {
  std::vector<double> all = curvature(data.x, data.y).eigenvalues;
  all.erase(std::min_element(all.begin(), all.end(), [](double a, double b) {
    return std::abs(a - 1) < std::abs(b - 1);
  }));
  return all;
}

// How many steps from zeros bring J within a millionth of its minimum, found
// without taking them. Along each axis of the bowl, k steps leave the share
// (1 − αλ)ᵏ of the distance d, and J exceeds its minimum by Σ λd²/2.
double steps_foreseen(MatrixView x, Values y, double alpha) {
  const Curvature bowl = curvature(x, y);
  Model best = least_squares(x, y).model;
  best.w.push_back(best.b);
  const auto close_after = [&](double k) {
    double excess = 0.0;
    for (std::size_t axis = 0; axis < bowl.eigenvalues.size(); ++axis) {
      const double lambda = bowl.eigenvalues[axis];
      const double d = dot(bowl.directions.row(axis), best.w) *
                       std::pow(1 - alpha * lambda, k);
      excess += lambda * d * d / 2;
    }
    return excess <= 1e-6 * bowl.minimum_cost;
  };
  double too_few = 0;
  double enough = 1e15;
  if (!close_after(enough)) return INFINITY;
  while (enough - too_few > 1) {
    const double middle = std::floor((too_few + enough) / 2);
    (close_after(middle) ? enough : too_few) = middle;
  }
  return enough;
}

void ranges_and_weights(Lesson& lesson) {
  lesson.section("Large range, small weight");
  lesson.say(
      "Set the range of each feature beside its weight from lesson 09. (An "
      "age of −1 is a house sold the year before it was built.)");
  const std::vector<ColumnSummary> columns = summarize(ames().x);
  const Model best = least_squares(ames().x, ames().y).model;
  Table table{.header = {"Ames", "least", "greatest", "best weight"}};
  for (std::size_t j = 0; j < columns.size(); ++j) {
    table.rows.push_back(
        {std::string(feature_names[j]), format_integer(columns[j].min),
         format_integer(columns[j].max), fmt::format("{:.3f}", best.w[j])});
  }
  lesson.table(table);
  lesson.say(
      "A large range tends to get a small, sensitive weight. Adding 1 to the "
      "weight of floors moves the average prediction by ${}; for size, by "
      "${}. Yet descent uses one α for both.",
      format_integer(columns[2].mean * 1000),
      format_integer(columns[0].mean * 1000));
}

// What descent does at this α, in a bowl of any shape.
std::string verdict_on(const Dataset& data, double alpha) {
  const double across = alpha * curvatures_of(data)[1];
  if (across >= 2) {
    return "Each step lands higher on the far wall than it began, and "
           "descent diverges.";
  }
  const std::string path = across > 1
                               ? "The path overshoots, from wall to wall."
                               : "The path never overshoots.";
  const double needed = steps_foreseen(data.x, data.y, alpha);
  if (!std::isfinite(needed)) return path + " It would hardly ever arrive.";
  return fmt::format(
      "{} At α = {:g}, J needs **{} steps** to come within a millionth of "
      "its "
      "minimum.",
      path, alpha, format_integer(needed));
}

Snapshot unscaled_map(double alpha) {
  static const Dataset data = size_and_age();
  Plot map = map_of_descent(data, alpha, settings.iterations, {0.25, 1, 2});
  map.title = fmt::format("Unscaled: descent up to step {}, at α = {:g}",
                          settings.iterations, alpha);
  map.x.min = -1.7;
  map.x.max = 0.1;
  map.y.min = -0.17;
  map.y.max = 0.36;
  map.rows = 12;
  return {{map}, verdict_on(data, alpha)};
}

const LiveFigure live_unscaled("α",
                               merge_stops(linear_stops(5e-7, 1e-5, 5e-7),
                                           linear_stops(7e-6, 8.2e-6, 1e-7)),
                               unscaled_map);

void the_narrow_valley(Lesson& lesson) {
  lesson.section("A long, thin valley");
  lesson.say(
      "Keep only size and age, and subtract the mean from them and the "
      "price, "
      "so that b stays 0. With two weights, the cost can be drawn like a "
      "map. "
      "Each **contour** joins models of equal cost.");
  const Dataset data = size_and_age();
  lesson.live(live_unscaled, settings.alpha);

  const std::vector<double> curvatures = curvatures_of(data);
  lesson.say(
      "The contours are long ellipses: a valley, lying left to right. The "
      "**curvature** in a direction is how fast the slope changes that way. "
      "It "
      "is {} across this valley and {} along it. These two extremes are the "
      "bowl's **eigenvalues**, written λ (lambda). The square root of their "
      "ratio is an ellipse's length over its width.",
      format_integer(curvatures[1]), format_integer(curvatures[0]));
  lesson.check("length over width", std::sqrt(curvatures[1] / curvatures[0]),
               "17.2");

  Plot start =
      map_of_descent(data, settings.alpha,
                     std::min<std::size_t>(settings.iterations, 12), {0.8});
  start.title = fmt::format(
      "The first steps at α = {:g}, magnified and stretched sideways",
      settings.alpha);
  start.series.pop_back();  // the minimum is far off to the left

  start.equal_aspect = false;
  lesson.figure(start);

  const double across = settings.alpha * curvatures[1];
  lesson.say(
      "In either direction, the slope at a distance d from the bottom is "
      "λ·d, so the step is α·λ·d: it covers the share α·λ of the way. Along "
      "the valley that is {:.2g}, and across it {:.3g}. {}",
      settings.alpha * curvatures[0], across,
      across >= 2 ? "Above 2, each step lands higher on the far wall than it "
                    "began, and descent diverges."
      : across > 1
          ? "More than 1 overshoots, so the path **zig-zags** from wall to "
            "wall while it creeps along the floor. Above 2 it would climb "
            "the walls, so no α is both safe across and quick along."
          : "Below 1 it never overshoots, so there is no zig-zag, but the "
            "crawl along the floor is slower still.");
}

void three_ways_to_scale(Lesson& lesson) {
  lesson.section("Three ways to scale");
  lesson.say(
      "The cure is **feature scaling**: give every feature a similar range. "
      "Below, μ (mu) is "
      "the feature's mean. σ (sigma) is its **standard deviation**, the "
      "typical distance from the mean: the square root of the **variance**, "
      "which is the mean of (x − μ)².");
  lesson.formula(
      "by the maximum        x / max\n"
      "mean normalization    (x − μ) / (max − min)\n"
      "z-score               (x − μ) / σ",
      R"(\begin{aligned} &\text{by the maximum} && x / \max \\)"
      R"( &\text{mean normalization} && (x - \mu) / (\max - \min) \\)"
      R"( &\text{z-score} && (x - \mu) / \sigma \end{aligned})");
  lesson.show("scale-formulas");

  const Matrix sizes{{300}, {1000}, {2000}};
  const Scaler by_range{.center = {1000}, .spread = {2000 - 300}};
  const Scaler by_sigma{.center = {1000}, .spread = {500}};
  lesson.say(
      "Suppose that sizes have μ = {}, σ = {} and a range of {}. The sizes "
      "{} become:",
      by_sigma.center[0], by_sigma.spread[0], by_range.spread[0],
      format_vector(sizes.values()));
  lesson.check("mean-normalized", by_range.apply(sizes).values(),
               "[-0.41, 0.00, 0.59]");
  lesson.check("z-scored", by_sigma.apply(sizes).values(),
               "[-1.40, 0.00, 2.00]");
}

void choosing_among_them(Lesson& lesson) {
  lesson.section("Which one, and when?");
  const Matrix sizes = from_columns({column(ames().x, 0)});
  Matrix with_typo = sizes;
  with_typo(0, 0) *= 100;
  lesson.say(
      "Scale the Ames sizes each way. Then plant an **outlier**, a value far "
      "from the rest, by mistyping {} sq ft as {}. The other houses now "
      "span:",
      format_integer(sizes(0, 0)), format_integer(with_typo(0, 0)));
  const auto range_of_the_rest = [](const Matrix& x, Scaling scaling) {
    const Matrix scaled = Scaler::fit(x, scaling).apply(x);
    const ColumnSummary rest = summarize(scaled.values().subspan(1));
    return fmt::format("{:.3f} to {:.3f}", rest.min, rest.max);
  };
  Table table{.header = {"scaling", "clean", "with the outlier"}};
  for (const auto& [name, scaling] :
       {std::pair{"by the maximum", Scaling::by_max},
        std::pair{"mean normalization", Scaling::mean_normalization},
        std::pair{"z-score", Scaling::z_score}}) {
    table.rows.push_back({name, range_of_the_rest(sizes, scaling),
                          range_of_the_rest(with_typo, scaling)});
  }
  lesson.table(table);
  lesson.say(
      "One house sets the maximum, and squeezes the others into a sliver. σ "
      "suffers less, so the usual choice is the **z-score**: how many σ a "
      "value lies above the mean. Scaling this way, also called "
      "**standardization**, gives mean 0 and variance 1.");
  const Matrix z = Scaler::fit(sizes, Scaling::z_score).apply(sizes);
  const ColumnSummary summary = summarize(z.values());
  lesson.check_that("z-scored sizes have mean 0",
                    std::abs(summary.mean) < 1e-12);
  lesson.check("their variance", summary.deviation * summary.deviation, "1");
  lesson.say(
      "Aim for about −1 to 1; −3 to 3 is fine. Rescale a feature that "
      "reaches "
      "±100, or stays within ±0.3, such as 0 to 0.001. When in doubt, "
      "scale.");
}

Snapshot scaled_map(double alpha) {
  static const Dataset data = standardize_features(size_and_age());
  const std::size_t steps = 12;
  Plot map = map_of_descent(data, alpha, steps, {0.25, 0.5, 0.75, 1});
  map.title = fmt::format("Z-scored: {} steps at α = {:g}", steps, alpha);
  map.x.min = -70;
  map.x.max = 10;
  map.y.min = -12;
  map.y.max = 108;
  map.rows = 20;
  return {{map}, verdict_on(data, alpha)};
}

const LiveFigure live_scaled("α", linear_stops(0.05, 2, 0.05), scaled_map);

void the_round_bowl(Lesson& lesson) {
  lesson.section("The same valley, z-scored");
  const Dataset data = standardize_features(size_and_age());
  lesson.live(live_scaled, 0.3);

  const std::vector<double> curvatures = curvatures_of(data);
  lesson.check("length over width", std::sqrt(curvatures[1] / curvatures[0]),
               "1.28");
  const double correlation = dot(column(data.x, 0), column(data.x, 1)) /
                             static_cast<double>(data.y.size());
  lesson.say(
      "The curvatures are now {:.2f} and {:.2f}, and one α suits both. "
      "Scaled "
      "contours are often drawn as circles, but that needs unrelated "
      "features, "
      "and older houses tend to be smaller. Their **correlation**, the mean "
      "product of the z-scores, is {:.2f}: 0 means no trend, ±1 a perfect "
      "one.",
      curvatures[1], curvatures[0], correlation);
}

void lesson_08_repaired(Lesson& lesson) {
  lesson.section("Lesson 08, repaired");
  const Dataset& houses = lab();
  // [scale-and-descend]
  const Scaler scaler = Scaler::fit(houses.x, Scaling::z_score);
  const Matrix z = scaler.apply(houses.x);
  const Model model = train(z, houses.y, /*alpha=*/0.1, 1000).model;
  // [/scale-and-descend]
  lesson.say(
      "Z-score the lab's houses and run the same 1,000 iterations with a far "
      "larger α. A `Scaler` keeps each μ and σ; `train` is lesson 08's call "
      "to "
      "`descend`.");
  lesson.show("scale-and-descend");
  lesson.check("predictions", predict(z, model), "[460.00, 232.00, 178.00]");

  lesson.say(
      "Those are the true prices, but the model now speaks in z-scores. "
      "Either "
      "put each new house through the same scaler, or multiply out "
      "wⱼ·(xⱼ − μⱼ)/σⱼ to get weights in the original units:");
  lesson.formula("wⱼ′ = wⱼ / σⱼ        b′ = b − Σⱼ wⱼ′·μⱼ",
                 R"(w_j' = \frac{w_j}{\sigma_j} \qquad)"
                 R"( b' = b - \sum_j w_j' \mu_j)");
  // [new-house]
  const Matrix house{{1200, 3, 1, 40}};
  const double by_scaling = predict(scaler.apply(house), model)[0];
  const double by_unscaling = predict(house, scaler.unscale(model))[0];
  const double by_mistake = predict(house, model)[0];
  // [/new-house]
  lesson.show("new-house");
  lesson.check_that(
      fmt::format("both ways price the new house at {:.2f}", by_scaling),
      std::abs(by_scaling - by_unscaling) < 1e-9);
  lesson.say(
      "Do neither, and it comes out at ${}. And w* and b* say {:.2f}: many "
      "models fit three houses exactly, and scaling changes which one you "
      "reach.",
      format_integer(by_mistake * 1000), predict(house, lab_optimum())[0]);
}

void what_scaling_saves(Lesson& lesson) {
  lesson.section("What scaling saves on Ames");
  const Dataset& houses = ames();
  const Scaler scaler = Scaler::fit(houses.x, Scaling::z_score);
  lesson.check("μ₁, the mean size", scaler.center[0], "1499.690");
  lesson.check("σ₁", scaler.spread[0], "505.4226");

  const Matrix z = scaler.apply(houses.x);
  const double scaled_alpha = 0.3;
  const double raw_alpha = 7e-7;
  const double scaled = count_iterations_to_converge(
                            curvature(z, houses.y).minimum_cost,
                            train(z, houses.y, scaled_alpha, 200).costs)
                            .value_or(INFINITY);
  const double raw = steps_foreseen(houses.x, houses.y, raw_alpha);
  lesson.say(
      "How many iterations bring J within a millionth of lesson 09's "
      "minimum? "
      "Z-scored, at α = {}, run it and count. Unscaled, even at the barely "
      "safe α = {:g}, that takes too long, but the shares α·λ give the "
      "count.",
      scaled_alpha, raw_alpha);
  lesson.check("z-scored, counted", scaled, "56");
  lesson.check("z-scored, from the eigenvalues",
               steps_foreseen(z, houses.y, scaled_alpha), "56");
  lesson.check("unscaled, from the eigenvalues", raw, "1.7e8");
  lesson.say(
      "Ames has only one minimum, so both reach the same model. Scaling "
      "takes "
      "{:.0f} million times fewer steps.",
      raw / scaled / 1e6);
}

void fit_on_training_rows(Lesson& lesson) {
  lesson.section("The scaler is part of the model");
  lesson.say(
      "To judge a model, fit it on **training** rows and measure it on "
      "hidden "
      "**test** rows. μ and σ are learned as w is, so they too come from the "
      "training rows alone.");
  // [train-only]
  const Split split = train_test_split(ames().x, ames().y);
  const Scaler scaler = Scaler::fit(split.train.x, Scaling::z_score);
  const Model model =
      train(scaler.apply(split.train.x), split.train.y, 0.3, 500).model;
  const auto right = predict(scaler.apply(split.test.x), model);
  // [/train-only]
  lesson.show("train-only");
  lesson.table({{"ours", "scikit-learn, in Python"},
                {{"`Scaler::fit(x, Scaling::z_score)`",
                  "`scaler = StandardScaler().fit(X)`"},
                 {"`scaler.apply(x)`", "`scaler.transform(X)`"},
                 {"both: training rows only", "`scaler.fit_transform(X)`"}}});

  const Scaler of_all = Scaler::fit(ames().x, Scaling::z_score);
  const Model leaky =
      train(of_all.apply(split.train.x), split.train.y, 0.3, 500).model;
  const auto refitted = [&](MatrixView x) {
    return predict(Scaler::fit(x, Scaling::z_score).apply(x), model);
  };
  std::vector<double> in_fives;
  for (std::size_t i = 0; i < right.size(); i += 5) {
    const std::size_t count = std::min<std::size_t>(5, right.size() - i);
    const auto batch = refitted(split.test.x.view().slice(i, count));
    in_fives.insert(in_fives.end(), batch.begin(), batch.end());
  }

  Table table{.header = {"μ and σ from", "typical miss",
                         "typical change in a prediction"}};
  const auto add_row = [&](const char* source, Values predicted) {
    table.rows.push_back(
        {source,
         fmt::format("${}",
                     format_integer(1000 * rmse(predicted, split.test.y))),
         fmt::format("${}", format_integer(1000 * rmse(predicted, right)))});
  };
  add_row("the training rows", right);
  add_row("all rows", predict(of_all.apply(split.test.x), leaky));
  add_row("refitted on the test rows", refitted(split.test.x));
  add_row("refitted on five at a time", in_fives);
  lesson.say("Here is what other choices of μ and σ do to the test rows:");
  lesson.table(table);
  lesson.say(
      "Letting the scaler see all rows is **leakage**: test rows have "
      "touched "
      "the training. It is harmless here, but flatters many other models.");
  lesson.say(
      "Refitting it on new rows, as a second `fit_transform` does, is always "
      "a "
      "bug: a house's price then depends on which houses came with it.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Unequal ranges make the cost a thin valley. Its steep direction "
       "limits α, and its flat direction sets the number of steps.",
       "The z-score, (x − μ)/σ, makes the bowl far rounder. Where the "
       "minimum is unique, it "
       "changes the route and not the predictions.",
       "Fit the scaler on the training rows and keep it. Scale every new "
       "input with it, or unscale the weights."});
  lesson.questions(
      {{"On Ames, descent reaches the minimum on raw features and on "
        "z-scored ones. Which model predicts better?",
        {"The raw one", "The z-scored one", "They predict the same"},
        'c',
        "There is one minimum, and the weights absorb the change of units."},
       {"A new house arrives. Which μ and σ do you scale it with?",
        {"Those of the training rows", "Those of all new houses so far",
         "None: only training data is scaled"},
        'a',
        "The weights mean \"price per training σ\", so inputs must be in "
        "those units."},
       {"Two features are nearly copies of each other. Does z-scoring make "
        "the bowl round?",
        {"Yes: both now have σ = 1", "No: a thin valley remains"},
        'b',
        "Raising one weight and lowering the other hardly changes the cost, "
        "so that direction is nearly flat. Scaling does not remove "
        "correlation."}});
  lesson.try_this(
      "`./learn 10 --alpha 3e-6` loses the zig-zag and `--alpha 8e-6` climbs "
      "the walls. Which α needs the fewest steps? Give that count to "
      "`--iterations`, and see the path arrive.");
  lesson.exercises({"z_score", "unscale"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(10);
  lesson.add_alpha_option(settings.alpha);
  lesson.add_iterations_option(settings.iterations, 1'000'000);
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "Why did descent crawl in lesson 08, and what makes it fast?");
    ranges_and_weights(lesson);
    the_narrow_valley(lesson);
    three_ways_to_scale(lesson);
    choosing_among_them(lesson);
    the_round_bowl(lesson);
    lesson_08_repaired(lesson);
    what_scaling_saves(lesson);
    fit_on_training_rows(lesson);
    wrap_up(lesson);
  });
}
