// Lesson 06: one number for how wrong a model is.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/features.hpp"
#include "lanefit/model.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/statistics.hpp"
#include "lanefit/vectors.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

const Model made_up{.w = {0.1, 4, -2, -0.5}, .b = 80};  // from lesson 01

// [errors]
std::vector<double> compute_errors(const Dataset& data, const Model& model) {
  std::vector<double> e = predict(data.x, model);
  for (std::size_t i = 0; i < e.size(); ++i) {
    e[i] -= data.y[i];
  }
  return e;
}
// [/errors]

// The model that ignores the features and always answers the mean price.
Model always_the_mean(const Dataset& data) {
  return {.w = std::vector<double>(data.x.cols(), 0.0),
          .b = summarize(data.y).mean};
}

double sum_of(Values values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void show_errors(Lesson& lesson, Values e) {
  Table table{{"house", "prediction f", "price y", "error e", "e²"}};
  const auto number = [](double value) {
    return fmt::format("{:.1f}", value);
  };
  for (std::size_t i = 0; i < e.size(); ++i) {
    const double y = lab().y[i];
    table.rows.push_back({std::to_string(i + 1), number(y + e[i]), number(y),
                          number(e[i]), number(e[i] * e[i])});
  }
  table.rows.push_back({"sum", "", "", number(sum_of(e)), number(dot(e, e))});
  lesson.table(table);
}

void one_miss_at_a_time(Lesson& lesson) {
  lesson.section("One miss at a time");
  lesson.say(
      "Lesson 01 made its weights up. To find better ones you need a way to "
      "score them. Start with a single house. Its **prediction error** is "
      "the prediction minus the real price:");
  lesson.formula("e⁽ⁱ⁾ = f(x⁽ⁱ⁾) − y⁽ⁱ⁾", "e^{(i)} = f(x^{(i)}) - y^{(i)}");
  lesson.show("errors");
  lesson.say(
      "Here is lesson 01's model on the lab data. A negative error means "
      "that the prediction was too low. Statistics subtracts the other way, "
      "y − f, and calls that the **residual**. The squares are the same.");
  show_errors(lesson, compute_errors(lab(), made_up));
}

void one_number(Lesson& lesson) {
  lesson.section("One number for all the misses");
  const Model lazy = always_the_mean(lab());
  lesson.say(
      "Why not add the errors up? Try it on a model that ignores the "
      "house and always answers {:g}, the mean price:",
      lazy.b);
  const std::vector<double> e = compute_errors(lab(), lazy);
  show_errors(lesson, e);
  lesson.check("the sum of its errors", sum_of(e), "0");
  lesson.say(
      "A perfect score, for a model that is wrong about every house: the "
      "misses cancel. Their squares cannot. So the **cost** J is half the "
      "mean of the squares:");
  lesson.formula("J(w, b) = Σ (e⁽ⁱ⁾)² / (2m)",
                 R"(J(w, b) = \frac{1}{2m} \sum_{i=1}^{m} (e^{(i)})^2)");
  lesson.bullets(
      {"**Why the square?** It is never negative, and it makes one miss of "
       "20 count as much as four misses of 10. The **absolute value** |e|, "
       "the size of a miss without its sign, would "
       "also stop the canceling, but its graph has a sharp corner at zero, "
       "and lesson 07 needs a smooth one.",
       "**Why divide by m?** So that J does not grow just because you have "
       "more houses.",
       "**Why the half?** For tidiness. It cancels a 2 that turns up in "
       "lesson 07. Halving every score does not change which model is "
       "best."});
  lesson.check(fmt::format("J for always answering {:g}", lazy.b),
               dot(e, e) / (2 * static_cast<double>(e.size())), "7,468");
  lesson.say(
      "J is written J(w, b) because the data are fixed. The parameters are "
      "what you are free to change, and a lower J is better.");
}

void in_code(Lesson& lesson) {
  lesson.section("The cost in code");
  lesson.say("As a loop, it reads like the formula:");
  lesson.show("cost-loop");
  lesson.say(
      "The SIMD form gives each house a lane. Every lane subtracts its own "
      "price from its own prediction, squares the error, and keeps a "
      "running sum. As in lesson 02, the lanes are added up at the end, and "
      "rows left over go separately. `cost` then divides by 2m. Read the "
      "loop's last three lines; the rest is machinery for Part II.");
  lesson.show("cost-simd");
  lesson.say("Try both on w* and b*, the best parameters for the lab data.");

  // [both-costs]
  const auto& [x, y] = lab();
  const double by_loop = plain::cost(x, y, lab_optimum());
  const double by_simd = cost(x, y, lab_optimum());
  // [/both-costs]

  lesson.show("both-costs");
  lesson.check("loop", by_loop, "1.55789e-12");
  lesson.check("SIMD", by_simd, "1.55789e-12");
  lesson.say(
      "That is all but zero. It is not exactly zero because w* is given to "
      "only eight decimals.");
  lesson.say(
      "Only six digits are checked. Each error is a tiny difference "
      "between large rounded numbers, so the later digits depend on the "
      "order of the additions, which can differ from one CPU to the next. "
      "Lesson 18 looks into that.");
}

// [bowl]
double cost_at(double w1) {
  return cost(ames().x, ames().y, {.w = {w1, 0, 0, 0}, .b = 0});
}
// [/bowl]

// The lowest point of the parabola; lesson 09 derives this.
double best_weight() {
  const std::vector<double> size = column(ames().x, 0);
  return dot(size, ames().y) / dot(size, size);
}

Snapshot fit_and_cost(double w1) {
  const double best = best_weight();
  const double least = cost_at(best);
  const double reach = std::max(0.091, std::abs(w1 - best));
  const Plot fit{
      .title = fmt::format("The fit at w₁ = {:g}", w1),
      .x = {.label = "size, sq ft", .min = 0, .max = 6000},
      .y = {.label = "price, $1,000s", .min = 0, .max = 800},
      .series = {{"houses", column(ames().x, 0), ames().y, Style::points},
                 {"w₁·size", {0, 6000}, {0, w1 * 6000}}},
      .rows = 13};
  const Plot bowl{
      .title = "Its cost",
      .x = {.label = "w₁, $1,000s per sq ft"},
      .y = {.label = "J",
            .min = 0,
            .marks = {{format_integer(least), least}}},
      .series = {sample_function("", best - reach, best + reach, cost_at, 60),
                 {"this w₁", {w1}, {cost_at(w1)}, Style::points}},
      .rows = 13};
  return {{fit, bowl},
          fmt::format("The guess w₁ = {:g} costs {}. {}", w1,
                      format_integer(cost_at(w1)),
                      cost_at(w1) < 1.01 * least
                          ? "The line runs through the middle of the houses, "
                            "and J is at the bottom of its curve."
                      : w1 > best
                          ? "The line is too steep, so most predictions are "
                            "too high. A smaller weight would cost less."
                          : "The line is too low, so most predictions are "
                            "too. A larger weight would cost less.")};
}

const LiveFigure live_weight("w₁", linear_stops(0.03, 0.21, 0.005),
                             fit_and_cost);

void the_bowl(Lesson& lesson, double guess) {
  lesson.section("The bowl");
  lesson.say(
      "Now for real data: {} house sales in Ames, Iowa, collected by Dean De "
      "Cock, with the same four features. Let only the weight of size vary, "
      "and hold every other parameter at zero.",
      format_integer(static_cast<double>(ames().y.size())));
  lesson.show("bowl");
  lesson.live(live_weight, guess);
  const double best = best_weight();
  lesson.say(
      "The bottom is at w₁ = {:.4f}, or about ${:.0f} a square foot, where J "
      "= {}. That is not zero, because no single price per square foot fits "
      "every house.",
      best, 1000 * best, format_integer(cost_at(best)));
  lesson.check_that("a small step either way from there raises J",
                    cost_at(best - 1e-4) > cost_at(best) &&
                        cost_at(best + 1e-4) > cost_at(best));
  lesson.say(
      "Each error is a straight line in w₁, so its square is a parabola, "
      "and a sum of parabolas is a parabola. The same holds in every "
      "direction: J is a **bowl**, with no false bottom to get stuck in.");
}

void a_few_guesses(Lesson& lesson) {
  lesson.section("A few guesses");
  lesson.say(
      "J is in squared prices, which are hard to picture. Undo the half and "
      "the square, and √(2J) is a typical miss, known as the **root mean "
      "square error**, or RMSE.");
  Table table{{"model", "J on Ames", "typical miss, $"}};
  const auto score = [&table](const char* name, const Model& model) {
    const double j = cost(ames().x, ames().y, model);
    table.rows.push_back(
        {name, format_integer(j), format_integer(1000 * std::sqrt(2 * j))});
    return j;
  };
  const double zeros = score("every parameter zero", {{0, 0, 0, 0}, 0});
  score("always the mean price", always_the_mean(ames()));
  score("$120 a square foot", {{0.12, 0, 0, 0}, 0});
  score("lesson 01's made-up weights", made_up);
  const double from_lab = score("w* and b* from the lab data", lab_optimum());
  lesson.table(table);
  lesson.check_that(
      "with rows enough to fill the lanes, SIMD matches the loop",
      std::abs(plain::cost(ames().x, ames().y, lab_optimum()) - from_lab) <=
          1e-12 * from_lab);
  lesson.check_that("w* and b* do worse here than all zeros",
                    from_lab > zeros);
  lesson.say(
      "Those parameters were perfect on the lab data, but five parameters "
      "can be bent to "
      "fit almost any three houses. That is **overfitting**: a low cost on "
      "the examples you fitted promises nothing about others.");
  lesson.say(
      "You can now tell which of two models is better. But guessing five "
      "numbers at once is hopeless; you need to know which way is downhill.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap({"An error is f − y; its negative, y − f, is the residual.",
                "The cost J = Σe² / (2m) scores a model on all the examples "
                "at once, and √(2J) is its typical miss.",
                "J is a bowl over the parameters. To learn is to find its "
                "bottom."});
  lesson.questions(
      {{"On two houses, model A misses by 0 and 10, and model B by 6 and −6. "
        "Which has the lower cost?",
        {"A", "B", "They tie"},
        'b',
        "A costs 100/4 = 25 and B costs 72/4 = 18. B's misses are larger in "
        "total, but squaring punishes A's single large one."},
       {"You list every house twice. What happens to J?",
        {"It doubles", "It stays the same", "It halves"},
        'b',
        "The sum of the squares doubles, and so does m."},
       {"You count prices and predictions in dollars, not $1,000s. By what "
        "factor does J grow?",
        {"1", "1,000", "1,000,000"},
        'c',
        "Each error grows 1,000 times and is then squared. The model is "
        "no worse, so compare costs only in the same units."}});
  lesson.try_this(
      "move the guess with `./learn 6 --weight 0.06`. Which other weight has "
      "the same cost?");
  lesson.exercises({"cost"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(6);
  double guess = 0.2;
  lesson.options().add_number("--weight", guess, -1000, 1000,
                              "A guess at the weight of size");
  return lesson.run(argc, argv, [&] {
    lesson.opening("How can one number say how wrong a model is?");
    one_miss_at_a_time(lesson);
    one_number(lesson);
    in_code(lesson);
    the_bowl(lesson, guess);
    a_few_guesses(lesson);
    wrap_up(lesson);
  });
}
