// Lesson 22: measuring overfitting by cross-validation, and curing it by
// ridge.

#include "lanefit/ridge.hpp"

#include <cmath>
#include <numbers>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/data/descent_history.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"
#include "lanefit/plain.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

constexpr int degree = 6;
constexpr std::size_t every = 75;  // one sale in so many is for training
constexpr bool as_written = every == 75;  // if not, its checks are skipped

// The rows i for which keep(i) holds.
template <typename Keep>
Dataset rows_where(const Dataset& data, Keep keep) {
  std::vector<double> x;
  std::vector<double> y;
  for (std::size_t i = 0; i < data.y.size(); ++i) {
    if (!keep(i)) continue;
    x.insert(x.end(), data.x.row(i).begin(), data.x.row(i).end());
    y.push_back(data.y[i]);
  }
  return {Matrix(MatrixView{x.data(), y.size(), data.x.cols()}), y};
}

// A few houses to learn from, and the rest to test on. Their one feature is
// the size.
struct Experiment {
  Experiment() {
    const Dataset all{from_columns({column(ames().x, 0)}), ames().y};
    few = rows_where(all, [](std::size_t i) { return i % every == 0; });
    sizes = summarize(few.x.values());
    test = rows_where(all, [&](std::size_t i) {
      return i % every != 0 && all.x(i, 0) >= sizes.min &&
             all.x(i, 0) <= sizes.max;
    });
    size_scaler = Scaler::fit(few.x, Scaling::z_score);
    power_scaler = Scaler::fit(powers(few.x), Scaling::z_score);
    training = {features(few.x), few.y};
  }

  // [features]
  Matrix powers(MatrixView size) const {
    return polynomial(size_scaler.apply(size).values(), degree);
  }
  Matrix features(MatrixView size) const {
    return power_scaler.apply(powers(size));  // both scalers z-score
  }
  // [/features]

  Dataset few;
  Dataset test;
  ColumnSummary sizes;  // of the few
  Scaler size_scaler;
  Scaler power_scaler;
  Dataset training;  // the few, as features
};

const Experiment& experiment() {
  static const Experiment made_once;
  return made_once;
}

Ridge fit_at(double lambda) {
  return ridge(experiment().training.x, experiment().training.y, lambda);
}

Plot plot_of(const Ridge& fit) {
  const Experiment& houses = experiment();
  const auto price = [&](double size) {
    return predict(houses.features(Matrix{{size}}), fit.model)[0];
  };
  return {.x = {.label = "size, sq ft"},
          .y = {.label = "price, $1,000s", .min = 0, .max = 700},
          .series = {{"houses", column(houses.few.x, 0), houses.few.y,
                      Style::points},
                     sample_function("the fit", houses.sizes.min,
                                     houses.sizes.max, price)},
          .rows = 13};
}

void too_much_curve(Lesson& lesson) {
  lesson.section("Too much curve");
  lesson.say(
      "Suppose that you knew only every {}th sale in Ames, {} houses in all. "
      "Price them from size alone, as in lesson 13: z-score the size, take "
      "its powers z, z² … up to degree {}, and z-score each of those.",
      every, experiment().few.y.size(), degree);
  lesson.show("features");
  const Ridge fit = fit_at(0);
  Plot plot = plot_of(fit);
  plot.title = "Least squares, with too much freedom";
  lesson.figure(plot);
  lesson.check("the typical miss (RMSE) on these houses", fit.rmse, "48.42",
               as_written);
  lesson.say(
      "Where houses are scarce, the curve swings far out to meet each one. "
      "Its weights are {}: large, and of opposite signs, so that they nearly "
      "cancel. The powers are near-copies, like lesson 21's two sizes. You "
      "can see the trouble here, but with ten features there is no picture. "
      "You need a number that shows it.",
      format_vector(fit.model.w, 3));
}

// [folds]
double cross_validate(const Dataset& data, std::size_t k) {
  double squares = 0.0;
  for (std::size_t fold = 0; fold < k; ++fold) {
    const Dataset rest =
        rows_where(data, [&](auto i) { return i % k != fold; });
    const Model model = least_squares(rest.x, rest.y).model;
    for (std::size_t i = fold; i < data.y.size(); i += k) {
      squares +=
          std::pow(dot(model.w, data.x.row(i)) + model.b - data.y[i], 2);
    }
  }
  return std::sqrt(squares / static_cast<double>(data.y.size()));
}
// [/folds]

void taking_turns(Lesson& lesson) {
  lesson.section("Let the rows take turns");
  lesson.say(
      "Rows have three jobs. Training rows set the weights. Validation rows "
      "choose between models. Test rows grade the winner, once. But {} "
      "houses are too few to share out. So deal them like cards into k "
      "piles, called **folds**, and let each pile validate a model that was "
      "trained on the rest. This is **cross-validation**.",
      experiment().few.y.size());
  lesson.preformatted(
      "row      0 1 2 3 4 5 6 7 8 9 …\n"
      "fit 1    V . . . V . . . V .      k = 4\n"
      "fit 2    . V . . . V . . . V      V validates\n"
      "fit 3    . . V . . . V . . .      . trains\n"
      "fit 4    . . . V . . . V . .\n");
  lesson.show("folds");
  const Dataset& houses = experiment().training;
  const std::size_t m = houses.y.size();
  lesson.say(
      "The typical miss is {:.0f} with 4 folds and {:.0f} with 10, far above "
      "the training rows' {:.0f}. It depends on how the cards fell, unless "
      "every row is a fold of its own. That is **leave-one-out**. All these "
      "misses are in $1,000s.",
      cross_validate(houses, 4), cross_validate(houses, 10), fit_at(0).rmse);
  lesson.check(fmt::format("leaving one out, by {} fits", m),
               cross_validate(houses, m), "239.85", as_written);
}

// [shortcut]
double leave_one_out(const Dataset& data) {
  const Uncertainty u = uncertainty(data.x, data.y);  // a single fit
  double squares = 0.0;
  for (std::size_t i = 0; i < data.y.size(); ++i) {
    squares += std::pow(u.errors[i] / (1 - u.leverages[i]), 2);
  }
  return std::sqrt(squares / static_cast<double>(data.y.size()));
}
// [/shortcut]

void for_one_fit(Lesson& lesson) {
  lesson.section("All those fits for the price of one");
  lesson.say(
      "Say that the fit without some house misses it by d. If that house had "
      "sold at just the predicted price, putting it back would change "
      "nothing. Now move that price by d, to the real one. The prediction "
      "follows by h·d, where h is lesson 21's leverage. The error that you "
      "see is what remains, e = d − h·d. Turn that around:");
  lesson.formula("d = e / (1 − h)", R"(d = \frac{e}{1 - h})");
  lesson.show("shortcut");
  lesson.check("leaving one out, by one fit",
               leave_one_out(experiment().training), "239.85", as_written);
  lesson.say(
      "Compare a model that has rows to spare: all of Ames, with its four "
      "features. Its two errors are close, so it does not overfit.");
  lesson.check("Ames, training", ridge(ames().x, ames().y, 0).rmse, "42.852");
  lesson.check("Ames, leaving one out", leave_one_out(ames()), "43.147");
}

void a_price_on_weights(Lesson& lesson) {
  lesson.section("Put a price on large weights");
  lesson.say(
      "The wild curve needed large weights, so charge for them. Add a "
      "**penalty** to the cost, and a weight will grow only if it earns its "
      "keep. This is **ridge regression**. Any such restraint on a model is "
      "called **regularization**.");
  lesson.formula(
      "J      = Σe² / 2m  +  (λ/2m)·Σwⱼ²\n"
      "∂J/∂wⱼ = Σe·xⱼ / m  +  (λ/m)·wⱼ",
      R"(J = \frac{1}{2m} \sum e^2 + \frac{\lambda}{2m} \sum_j w_j^2 \qquad)"
      R"( \frac{\partial J}{\partial w_j} = \frac{1}{m} \sum e\,x_j +)"
      R"( \frac{\lambda}{m} w_j)");
  lesson.say(
      "You choose λ, and 0 gives least squares. It is not lesson 10's "
      "eigenvalue, though custom gives it the same letter; scikit-learn "
      "calls it `alpha`. Z-score the features first, or a weight's charge "
      "would depend on its units. Never charge for b, which only sets the "
      "level of all prices. Descent gains one line, here on all of Ames:");
  const auto [z, y] = standardize_features(ames());
  const auto m = static_cast<double>(y.size());
  // [ridge-descent]
  const double lambda = 1000;
  const double alpha = 0.3;
  Model model{.w = {0, 0, 0, 0}};
  for (int step = 0; step < 200; ++step) {
    const Gradient g = gradient(z, y, model);
    update(model.w, alpha * lambda / m, model.w);  // shrink each weight
    update(model.w, alpha, g.dw);
    model.b -= alpha * g.db;
  }
  // [/ridge-descent]
  lesson.show("ridge-descent");
  const char* weights = "[41.298, -4.574, -5.698, -25.167]";
  lesson.check("w on z-scored Ames", model.w, weights);
  lesson.check("b, still the mean price", model.b, "180.796");
  lesson.say(
      "With no penalty, w was {}. The normal equation changes as little: add "
      "λ along the diagonal of XᵀX, the ridge that gives the method its "
      "name.",
      format_vector(least_squares(z, y).model.w, 3));
  lesson.show("ridge-loop");
  lesson.check("w, solved directly", plain::ridge(z, y, lambda).w, weights);
}

// The contour that lies 100 above the bottom, for two z-scored features. Its
// axes are the diagonals, with curvatures 1 ± their correlation, plus λ/m.
Series contour_at(double lambda, const Dataset& two) {
  const auto m = static_cast<double>(two.y.size());
  const double r = dot(column(two.x, 0), column(two.x, 1)) / m;
  const std::vector<double> bottom = ridge(two.x, two.y, lambda).model.w;
  Series contour{.label = fmt::format("λ = {:g}", lambda)};
  for (int degrees = 0; degrees <= 360; degrees += 3) {
    const double angle = degrees * std::numbers::pi / 180;
    const double across =
        10 * std::cos(angle) / std::sqrt(1 + r + lambda / m);
    const double along = 10 * std::sin(angle) / std::sqrt(1 - r + lambda / m);
    contour.x.push_back(bottom[0] + across + along);
    contour.y.push_back(bottom[1] + across - along);
  }
  return contour;
}

void what_it_does(Lesson& lesson) {
  lesson.section("A rounder bowl");
  const Dataset& houses = experiment().training;
  lesson.say(
      "Go back to the few houses, and keep only z³ and z⁵. Near-copies make "
      "a long valley, where one weight can rise as the other falls at almost "
      "no cost. A little noise slides the bottom a long way. The penalty "
      "adds λ/m to the curvature in every direction, which matters most "
      "where there was least.");
  const Dataset two{from_columns({column(houses.x, 2), column(houses.x, 4)}),
                    houses.y};
  lesson.figure(
      Plot{.title = "One contour of each bowl, 100 above its bottom",
           .x = {.label = "weight of z³"},
           .y = {.label = "weight of z⁵"},
           .series = {contour_at(0, two), contour_at(10, two)},
           .equal_aspect = true});

  lesson.say(
      "Now follow all six weights as λ grows. Those that canceled each other "
      "give way first. In the end all go to 0, and only b is left.");
  Plot path{.title = "The weights' path",
            .x = {.label = "λ", .scale = Scale::log},
            .y = {.label = "weight"}};
  for (const char* name : {"z", "z²", "z³", "z⁴", "z⁵", "z⁶"}) {
    path.series.push_back({.label = name});
  }
  for (const double lambda : log_stops(1e-4, 1e3, 6)) {
    const Model model = fit_at(lambda).model;
    for (std::size_t j = 0; j < path.series.size(); ++j) {
      path.series[j].x.push_back(lambda);
      path.series[j].y.push_back(model.w.at(j));
    }
  }
  lesson.figure(path);
}

Stops penalties() {
  return log_stops(1e-4, 1e4, 3, 1);
}

Snapshot curve_at(double lambda) {
  static const RidgeSearch search = search_ridge(
      experiment().training.x, experiment().training.y, penalties());
  Series training{.label = "training", .x = penalties()};
  Series left_out{.label = "left out", .x = penalties()};
  for (const Ridge& trial : search.trials) {
    training.y.push_back(trial.rmse);
    left_out.y.push_back(trial.leave_one_out_rmse.value());
  }
  const Ridge fit = fit_at(lambda);
  const double miss = fit.leave_one_out_rmse.value();
  const Ridge& best = search.best.value();
  Plot prices = plot_of(fit);
  prices.title = fmt::format("The fit at λ = {:g}", lambda);
  const Plot errors{
      .title = "Its typical miss",
      .x = {.label = "λ", .scale = Scale::log, .marks = {{"", lambda}}},
      .y = {.label = "RMSE", .scale = Scale::log},
      .series = {training, left_out},
      .rows = 13};
  return {
      {prices, errors},
      fmt::format(
          "At λ = {:g} the fit misses its own houses by {:.1f}, "
          "and one left out by {:.1f}. {}",
          lambda, fit.rmse, miss,
          miss < 1.15 * best.leave_one_out_rmse.value()
              ? "That is near the bottom of the upper curve: a good penalty."
          : lambda < best.lambda
              ? "It overfits: the curve still chases single houses."
              : "It underfits: the penalty is flattening the "
                "real trend too.")};
}

const LiveFigure live_penalty("λ", penalties(), curve_at);

void choosing_lambda(Lesson& lesson, double start) {
  lesson.section("How large a penalty?");
  lesson.say(
      "The training error cannot choose λ, since it is always least at 0. "
      "Leaving one out can, and the shortcut works for ridge too.");
  lesson.live(live_penalty, start);
  const Experiment& houses = experiment();
  // [search]
  const RidgeSearch search =
      search_ridge(houses.training.x, houses.training.y,
                   {0, 0.001, 0.01, 0.1, 1, 10, 100, 1000});
  const Ridge& best = search.best.value();  // the least leave-one-out error
  // [/search]
  lesson.show("search");
  lesson.check("of the powers of ten, the best λ", best.lambda, "10",
               as_written);

  lesson.say(
      "The choice is made, so now you may open the test rows: all the other "
      "houses within the same range of sizes.");
  lesson.check("test houses", static_cast<double>(houses.test.y.size()),
               "2,820", as_written);
  const auto errors_of = [&](const Ridge& fit) {
    return std::vector{
        fit.rmse, fit.leave_one_out_rmse.value(),
        rmse(predict(houses.features(houses.test.x), fit.model),
             houses.test.y)};
  };
  const std::vector<double> before = errors_of(search.trials[0]);
  const std::vector<double> after = errors_of(best);
  lesson.check("training, left out and test, at λ = 0", before,
               "[48.42, 239.85, 94.90]", as_written);
  lesson.check("the same at the best λ", after, "[54.86, 69.86, 57.80]",
               as_written);
  lesson.say(
      "On new houses, the penalty takes the typical miss from ${} to ${}.",
      format_integer(1000 * before[2]), format_integer(1000 * after[2]));
  if (as_written) {
    lesson.say(
        "A worse fit to the training rows bought a better model. Leaving one "
        "out was too gloomy both times: without the largest house, the curve "
        "must reach beyond its data, which no test house asks of it. On so "
        "few rows the estimate is rough, but it pointed the right way.");
  }
  lesson.say(
      "Ridge shrinks weights, but keeps them all. Charge for |w| in place of "
      "w², and some become exactly 0, which selects features for you. That "
      "is the **lasso**, and the next thing to read about.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Cross-validation lets every row both train and validate. Leaving one "
       "out takes a single fit, since each miss is e/(1 − h).",
       "Ridge adds (λ/2m)·Σw² to J, on z-scored features and never on b. It "
       "gives up some training error for steadier weights.",
       "Choose λ by validation, and grade the choice on test rows."});
  lesson.questions(
      {{"A house has an error of 2 and a leverage of 0.9. By how much would "
        "a fit without it miss it?",
        {"0.2", "2.2", "20"},
        'c',
        "2 / (1 − 0.9) = 20. The error looked small because the house had "
        "pulled the fit most of the way to itself."},
       {"As λ grows without limit, what does ridge predict for every house?",
        {"0", "The mean price", "What a straight line would"},
        'b',
        "Every weight goes to 0. b is not charged for, and the best single "
        "number is the mean."},
       {"You try fifty values of λ, and report the lowest test error. What "
        "is wrong?",
        {"Nothing", "That error is likely to flatter the model",
         "Fifty is too few"},
        'b',
        "The test rows made the choice, so they became validation rows. Part "
        "of the winner's score is luck with those very rows."}});
  lesson.try_this(
      "in `lessons/22_ridge.cpp`, set `every` to 5, to train on 586 houses. "
      "How much does ridge gain on the test rows now? More rows are the "
      "other cure, but only where the rows are: look at the curve's right "
      "end.");
  lesson.exercises({"ridge"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(22);
  double lambda = 10;
  lesson.options().add_number("--lambda", lambda, 1e-6, 1e6,
                              "The penalty at which the last figure starts");
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "With few rows and many features, a model learns the noise. How do "
        "you catch it, and how do you stop it?");
    too_much_curve(lesson);
    taking_turns(lesson);
    for_one_fit(lesson);
    a_price_on_weights(lesson);
    what_it_does(lesson);
    choosing_lambda(lesson, lambda);
    wrap_up(lesson);
  });
}
