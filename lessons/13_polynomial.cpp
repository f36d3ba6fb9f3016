// Lesson 13: fitting curves with everything from lessons 05 to 12.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/data/descent_history.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

std::vector<double> zero_to_nineteen() {
  std::vector<double> x(20);
  std::iota(x.begin(), x.end(), 0.0);
  return x;
}

void a_line_cannot_bend(Lesson& lesson) {
  lesson.section("A line cannot bend");
  lesson.say(
      "This lesson puts lessons 05 to 12 to work. Start with data whose rule "
      "you know: x = 0, 1 … 19 and y = 1 + x². Fit a straight line to it.");
  const std::vector<double> x = zero_to_nineteen();
  // [line]
  std::vector<double> y = power(x, 2);
  for (double& value : y) {
    value += 1;
  }
  const Matrix features = from_columns({x});
  const Model line = train(features, y, /*alpha=*/0.01, 1000).model;
  // [/line]
  lesson.show("line");
  lesson.check("w", line.w[0], "18.7");
  lesson.check("b", line.b, "-52.08");
  lesson.figure(Plot{.title = "A line through a curve",
                     .x = {.label = "x"},
                     .y = {.label = "y"},
                     .series = {{"y = 1 + x²", x, y, Style::points},
                                {"the fit", x, predict(features, line)}},
                     .rows = 12});
  lesson.say(
      "The line is too low at both ends and too high in the middle. A "
      "pattern in the errors means that the model is too simple: it "
      "**underfits**. More iterations cannot help. Here J = {:.0f}, and the "
      "best line of all has {:.0f}.",
      cost(features, y, line), curvature(features, y).minimum_cost);
}

void let_descent_choose(Lesson& lesson) {
  lesson.section("Offer it powers of x");
  lesson.say(
      "Lesson 05 had the cure: make new features. Drop the 1, so that y = "
      "x². Pretend that you do not know the rule, and offer a polynomial of "
      "degree 3. It is curved in x but linear in w, so descent needs no "
      "change.");
  lesson.formula("f(x) = w₁x + w₂x² + w₃x³ + b",
                 "f(x) = w_1 x + w_2 x^2 + w_3 x^3 + b");
  const std::vector<double> x = zero_to_nineteen();
  // [unscaled-powers]
  const std::vector<double> y = power(x, 2);
  const Matrix powers = polynomial(x, 3);  // the columns x, x², x³
  const Descent raw = train(powers, y, /*alpha=*/1e-7, 10'000);
  // [/unscaled-powers]
  lesson.show("unscaled-powers");
  lesson.check("w", raw.model.w, "[0.08, 0.54, 0.03]");
  lesson.say(
      "The right answer is [0, 1, 0], and descent is only crawling toward "
      "it. You know why from lesson 10: x reaches {} while x³ reaches {}. "
      "Any α above {:.1e} would diverge. So z-score the columns.",
      x.back(), format_integer(powers.values().back()),
      curvature(powers, y).largest_stable_rate);

  // [scaled-powers]
  const Scaler scaler = Scaler::fit(powers, Scaling::z_score);
  const Descent run = train(scaler.apply(powers), y, /*alpha=*/0.1, 100'000);
  const Model original = scaler.unscale(run.model);
  // [/scaled-powers]
  lesson.show("scaled-powers");
  lesson.check("w, for z-scores", run.model.w, "[0.00, 113.49, 0.00]");
  lesson.check("b, for z-scores", run.model.b, "123.5");
  lesson.check("w, in the original units", original.w,
               "[0.000, 1.000, 0.000]");
  lesson.say(
      "Descent picked out x² and dropped the others. It still took a long "
      "run, because x, x² and x³ rise together, and scaling does not remove "
      "correlation: the steepest curvature is {} times the flattest. For the "
      "rest of this lesson, `least_squares` will solve directly.",
      format_integer(curvature(scaler.apply(powers), y).condition_number));
}

// Powers of a column far from zero look alike, so these are powers of the
// size's z-score. They can draw exactly the same curves.
struct Polynomial {
  Polynomial(const Dataset& houses, int degree)
      : degree(degree), scaler(Scaler::fit(houses.x, Scaling::z_score)) {
    model = least_squares(features(houses.x), houses.y).model;
  }
  Matrix features(MatrixView sizes) const {
    return polynomial(scaler.apply(sizes).values(), degree);
  }
  double operator()(double size) const {
    return predict(features(Matrix{{size}}), model)[0];
  }
  double error_on(const Dataset& houses) const {
    return rmse(predict(features(houses.x), model), houses.y);
  }

  int degree;
  Scaler scaler;
  Model model;
};

Plot plot_of_prices(const std::string& title, const Dataset& houses) {
  return {
      .title = title,
      .x = {.label = "size, sq ft"},
      .y = {.label = "price, $1,000s", .min = 0, .max = 800},
      .series = {{"houses", column(houses.x, 0), houses.y, Style::points}},
      .rows = 20};
}

void curves_for_ames(Lesson& lesson, const Dataset& houses) {
  lesson.section("Curves for real prices");
  lesson.say("Now price the Ames houses from their size alone, four ways.");
  Plot plot = plot_of_prices("Four models of price from size", houses);
  const ColumnSummary sizes = summarize(houses.x.values());
  const auto fit = [&](const char* name, const char* reference,
                       const auto& make_features) {
    const Matrix x = make_features(houses.x.values());
    Model model = least_squares(x, houses.y).model;
    lesson.check(fmt::format("J, {}", name), cost(x, houses.y, model),
                 reference);
    plot.series.push_back(
        sample_function(name, sizes.min, sizes.max, [&](double size) {
          return predict(make_features(Values(&size, 1)), model)[0];
        }));
    return model.w;
  };
  // [four-models]
  const auto linear = [](Values x) { return polynomial(x, 1); };
  const auto quadratic = [](Values x) { return polynomial(x, 2); };
  const auto cubic = [](Values x) { return polynomial(x, 3); };
  const auto root = [](Values x) {
    return from_columns({x, square_root(x)});
  };
  // [/four-models]
  lesson.show("four-models");
  fit("linear", "1596.40", linear);
  const std::vector<double> q = fit("quadratic", "1575.59", quadratic);
  const std::vector<double> c = fit("cubic", "1538.44", cubic);
  fit("x and √x", "1588.81", root);
  lesson.figure(plot);

  // A curve peaks where its slope is zero: w₁ + 2w₂x + 3w₃x² = 0.
  const double quadratic_peak = -q[0] / (2 * q[1]);
  const double cubic_peak =
      (-c[1] - std::sqrt(c[1] * c[1] - 3 * c[2] * c[0])) / (3 * c[2]);
  lesson.say(
      "Where the houses are many, the four nearly agree. They part where "
      "houses are few. The quadratic peaks at {} sq ft, past the largest "
      "house, which has {}. The cubic has the lowest cost, yet it says that "
      "beyond {} sq ft a larger house is worth less. It bends to suit the {} "
      "houses out there. Never trust a polynomial at the edge of its data, "
      "or beyond.",
      format_integer(quadratic_peak), format_integer(sizes.max),
      format_integer(cubic_peak),
      std::count_if(plot.series[0].x.begin(), plot.series[0].x.end(),
                    [&](double size) { return size > cubic_peak; }));
  lesson.check("the quadratic's peak", std::round(quadratic_peak), "6,516");
  lesson.check("the cubic's peak", std::round(cubic_peak), "4,048");
}

constexpr int highest_degree = 15;

// So few houses that a curve can chase them one by one.
Snapshot fit_to_a_few(double degree) {
  static const Split split =
      train_test_split(from_columns({column(ames().x, 0)}), ames().y,
                       {.test_share = 0.99, .seed = 1});
  static const Plot misses = [] {
    Series on_few{"the few"};
    Series on_rest{"the rest"};
    for (int d = 1; d <= highest_degree; ++d) {
      const Polynomial fit(split.train, d);
      on_few.x.push_back(d);
      on_few.y.push_back(fit.error_on(split.train));
      on_rest.y.push_back(fit.error_on(split.test));
    }
    on_rest.x = on_few.x;
    return Plot{.title = "The typical miss",
                .x = {.label = "degree"},
                .y = {.label = "$1,000s",
                      .scale = Scale::log,
                      .min = 10,
                      .max = 1000},
                .series = {on_few, on_rest},
                .rows = 12};
  }();

  Plot fit = plot_of_prices(fmt::format("Degree {:g}", degree), split.train);
  fit.series.push_back(sample_function(
      "the fit", 500, 3500, Polynomial(split.train, static_cast<int>(degree)),
      300));
  fit.rows = misses.rows;
  Plot marked = misses;
  marked.x.marks = {{"", degree}};
  const auto place = static_cast<std::size_t>(degree) - 1;
  const double on_few = misses.series[0].y[place];
  const double on_rest = misses.series[1].y[place];
  return {{fit, marked},
          fmt::format("Degree {:g} misses its own {} houses by about "
                      "${},000, and the rest by {}. {}",
                      degree, split.train.y.size(), format_integer(on_few),
                      on_rest < 1000 ? "$" + format_integer(on_rest) + ",000"
                                     : "over a million",
                      on_rest < 1.2 * misses.series[1].y[0]
                          ? "The curve is too stiff to chase single houses."
                          : "The curve chases single houses, and swings "
                            "wildly where it has none.")};
}

const LiveFigure live_degree("degree", linear_stops(1, highest_degree, 1),
                             fit_to_a_few);

void too_much_curve(Lesson& lesson, int degree) {
  lesson.section("Too much curve");
  lesson.say(
      "The fewer the houses, the sooner that goes wrong. Fit a polynomial to "
      "one house in a hundred, and try it on the rest.");
  lesson.live(live_degree, degree);
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// One entry for each split.
struct Errors {
  std::vector<double> training;
  std::vector<double> validation;
};

constexpr std::size_t splits = 101;

Errors errors_at(const Dataset& houses, int degree) {
  Errors errors;
  // [held-out]
  for (std::size_t seed = 1; seed <= splits; ++seed) {
    const auto [training, validation] =
        train_test_split(houses.x, houses.y, {.seed = seed});
    const Polynomial fit(training, degree);
    errors.training.push_back(fit.error_on(training));
    errors.validation.push_back(fit.error_on(validation));
  }
  // [/held-out]
  return errors;
}

// The place in `by_degree` of the least score.
template <typename Score>
std::size_t lowest(const std::vector<Errors>& by_degree, Score score) {
  const auto best = std::min_element(
      by_degree.begin(), by_degree.end(),
      [&](const Errors& a, const Errors& b) { return score(a) < score(b); });
  return static_cast<std::size_t>(best - by_degree.begin());
}

void choosing_the_degree(Lesson& lesson, const Dataset& houses, int most) {
  lesson.section("Which degree?");
  lesson.say(
      "The cost cannot tell you. One more power never raises it, since its "
      "weight could stay at 0. What matters is the error on houses that the "
      "fit has not seen. So **hold out** a fifth of the rows, and measure "
      "the "
      "typical miss (RMSE) on them. Rows held out to make a choice are "
      "called "
      "**validation** rows. One split can favor any degree by luck, so make "
      "{} "
      "and take the median. A degree wins a split if it misses the "
      "validation "
      "rows by least.",
      splits);
  lesson.show("held-out");

  std::vector<Errors> by_degree;
  for (int degree = 1; degree <= most; ++degree) {
    by_degree.push_back(errors_at(houses, degree));
  }
  std::vector<int> wins(by_degree.size());
  for (std::size_t k = 0; k < splits; ++k) {
    ++wins[lowest(by_degree,
                  [k](const Errors& e) { return e.validation[k]; })];
  }
  Table table{.header = {"degree", "median, training", "median, validation",
                         "worst, validation", "wins"}};
  const auto dollars = [](double error) {
    return fmt::format("${}", format_integer(1000 * error));
  };
  for (std::size_t d = 0; d < by_degree.size(); ++d) {
    const Errors& errors = by_degree[d];
    table.rows.push_back({fmt::format("{}", d + 1),
                          dollars(median(errors.training)),
                          dollars(median(errors.validation)),
                          dollars(summarize(errors.validation).max),
                          fmt::format("{}", wins[d])});
  }
  lesson.table(table);
  if (most == 1) {
    lesson.say("With one degree there is no contest. Raise `--degree`.");
    return;
  }

  const std::size_t best =
      lowest(by_degree, [](const Errors& e) { return median(e.validation); });
  lesson.say(
      "**Pick degree {}.** It has the lowest validation median, {:.1f}% "
      "below "
      "the straight line's, and it wins {} of the {} splits. A higher degree "
      "may come close, but risks more: in a near tie, take the lower.",
      best + 1,
      100 * (1 - median(by_degree[best].validation) /
                     median(by_degree[0].validation)),
      wins[best], splits);
  lesson.say(
      "The winner's score flatters it, since those rows chose it. For a fair "
      "figure, set test rows aside first, and use them once, after the "
      "choice. "
      "Now look at the worst split for degree {}.",
      most);

  const std::vector<double>& last = by_degree.back().validation;
  const auto worst = static_cast<std::size_t>(
      std::max_element(last.begin(), last.end()) - last.begin());
  const Split split =
      train_test_split(houses.x, houses.y, {.seed = worst + 1});
  const ColumnSummary sizes = summarize(houses.x.values());
  Plot plot = plot_of_prices(
      fmt::format("Degree {} on its worst split", most), split.train);
  plot.series[0].label = "training houses";
  plot.series.push_back(sample_function("the fit", sizes.min, sizes.max,
                                        Polynomial(split.train, most), 1000));
  const Values unseen = split.test.x.values();
  const auto largest = std::max_element(unseen.begin(), unseen.end());
  plot.series.push_back({"largest held out",
                         {*largest},
                         {split.test.y[largest - unseen.begin()]},
                         Style::points});
  plot.rows = 14;
  lesson.figure(plot);
  lesson.say(
      "Its typical miss is {} on the training rows and {} on those held out. "
      "A model that follows the accidents of its training rows, and pays for "
      "it on new ones, **overfits**. The higher the degree, the more freely "
      "it swings wherever houses are scarce, even right off the plot. Lesson "
      "22 keeps the high degree, and tames the swings.",
      dollars(by_degree.back().training[worst]), dollars(last[worst]));
}

void part_one_on_one_screen(Lesson& lesson) {
  lesson.section("Part I on one screen");
  lesson.table(
      {.header = {"step", "what you do", "lesson"},
       .rows = {
           {"Model", "f(x) = w·x + b, one weight for each feature", "01"},
           {"Vectorize", "a dot product, many lanes at a time", "02-04"},
           {"Features", "add products, ratios, powers and roots", "05, 13"},
           {"Cost", "J = Σe² / (2m), where e = f(x) − y", "06"},
           {"Gradient", "dw = Xᵀe / m, and db is the mean of e", "07"},
           {"Descend", "w ← w − α·dw and b ← b − α·db, together", "08"},
           {"Or solve", "XᵀXθ = Xᵀy, by factorizing, if n is modest", "09"},
           {"Scale", "(x − μ)/σ, with the training rows' μ and σ", "10"},
           {"Stop", "when the learning curve is flat", "11"},
           {"Tune α", "try 0.001, 0.003 … 1; stay below 2/λmax", "12"},
           {"Judge", "by the error on rows that you held out", "13"}}});
  lesson.say(
      "That is the whole method. Part II asks why the same arithmetic can "
      "run many times faster or slower on the same machine.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Polynomial regression is linear regression on powers of a feature. "
       "Scale the powers before you descend.",
       "A higher degree never fits the training rows worse. Choose it on "
       "validation rows, over many splits, and keep test rows for the end."});
  lesson.questions(
      {{"Going from degree 3 to degree 9 lowers the training cost. What does "
        "that tell you about new houses?",
        {"Degree 9 will price them better", "Degree 9 will price them worse",
         "Nothing yet"},
        'c',
        "The training cost falls whether the new powers find a real pattern "
        "or only noise. Held-out rows can tell which."},
       {"You fit a cubic to four houses of different sizes. What is its "
        "training cost?",
        {"Zero", "The same as a line's", "It depends on the prices"},
        'a',
        "Two parameters put a line through any two points, and four put a "
        "cubic through any four. So the perfect fit says nothing about a "
        "fifth house."},
       {"Your model's error is large on the training rows, and about as "
        "large on the held-out rows. What is most likely to help?",
        {"A lower degree", "More informative features", "More splits"},
        'b',
        "It underfits. On Ames, no power of size helps nearly as much as "
        "lesson 09's bedrooms, floors and age."}});
  lesson.try_this(
      "`./learn 13 --degree 12` goes further. Watch the training column and "
      "the worst split move in opposite directions.");
  lesson.exercises({"polynomial", "train_on_ames"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(13);
  int degree = 8;
  lesson.add_degree_option(degree, highest_degree);
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "Can a linear model fit a curve, and how much curve is too much?");
    const Dataset by_size{from_columns({column(ames().x, 0)}), ames().y};
    a_line_cannot_bend(lesson);
    let_descent_choose(lesson);
    curves_for_ames(lesson, by_size);
    too_much_curve(lesson, degree);
    choosing_the_degree(lesson, by_size, degree);
    wrap_up(lesson);
    part_one_on_one_screen(lesson);
  });
}
