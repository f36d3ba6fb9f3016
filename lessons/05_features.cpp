// Lesson 05: new features made from old ones, and curves from a linear model.

#include <cstddef>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "lanefit/features.hpp"
#include "lanefit/least_squares.hpp"
#include "lanefit/metrics.hpp"
#include "lanefit/model.hpp"
#include "lanefit/statistics.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

constexpr double price_per_sq_ft = 0.012;  // in $1,000s
constexpr double most_noise = 3;

struct Lots {
  std::vector<double> frontage;
  std::vector<double> depth;
  std::vector<double> price;
};

Lots generate_lots(std::size_t count) {
  std::mt19937 engine(1);
  const auto between = [&engine](double low, double high) {
    return low + (high - low) * numpy_uniform(engine);
  };
  Lots lots;
  for (std::size_t i = 0; i < count; ++i) {
    const double frontage = lots.frontage.emplace_back(between(20, 120));
    const double depth = lots.depth.emplace_back(between(50, 250));
    lots.price.push_back(price_per_sq_ft * frontage * depth +
                         between(-most_noise, most_noise));
  }
  return lots;
}

void a_missing_feature(Lesson& lesson, const Lots& lots) {
  lesson.section("A model that cannot be right");
  lesson.say(
      "A building lot has a **frontage** x₁, its width along the street, and "
      "a **depth** x₂. The obvious model is:");
  lesson.formula("f(x) = w₁x₁ + w₂x₂ + b", "f(x) = w_1 x_1 + w_2 x_2 + b");
  lesson.say(
      "It says that one more foot of frontage is always worth w₁. But that "
      "foot adds 50 sq ft to a lot 50 ft deep, and 250 to one 250 ft deep. "
      "No choice of weights can say so. The cure is to multiply the two "
      "yourself, and hand the model their product, the area, as a third "
      "feature:");
  lesson.formula("f(x) = w₁x₁ + w₂x₂ + w₃x₃ + b      with x₃ = x₁x₂",
                 R"(f(x) = w_1 x_1 + w_2 x_2 + w_3 x_3 + b \qquad )"
                 R"(\text{with } x_3 = x_1 x_2)");
  lesson.say(
      "To test that, here are {} generated lots, not real sales. Each "
      "costs ${:g} a square foot, give or take up to ${} of random noise. "
      "`least_squares` **fits** a model: it finds the best weights for a set "
      "of features (lesson 09). The typical miss is how far its predictions "
      "tend to land from the prices (lesson 06).",
      lots.price.size(), 1000 * price_per_sq_ft,
      format_integer(1000 * most_noise));

  const auto& [frontage, depth, price] = lots;
  // [area]
  const std::vector<double> area = product(frontage, depth);
  const Matrix sides = from_columns({frontage, depth});
  const Matrix sides_and_area = from_columns({frontage, depth, area});
  const Model before = least_squares(sides, price).model;
  const Model after = least_squares(sides_and_area, price).model;
  // [/area]
  lesson.show("area");

  const double miss_before = rmse(predict(sides, before), price);
  const double miss_after = rmse(predict(sides_and_area, after), price);
  const auto dollars = [](double w) {
    return fmt::format("{:.2f}", 1e3 * w);
  };
  lesson.table({{"features", "frontage, $/ft", "depth, $/ft", "area, $/sq ft",
                 "typical miss, $"},
                {{"two sides", dollars(before.w[0]), dollars(before.w[1]), "",
                  format_integer(1000 * miss_before)},
                 {"with area", dollars(after.w[0]), dollars(after.w[1]),
                  dollars(after.w[2]), format_integer(1000 * miss_after)}}});
  lesson.check_that("with area, the typical miss is no more than the noise",
                    miss_after < most_noise);
  lesson.say(
      "The miss is {:.1f} times smaller, and the third weight has found the "
      "price of a square foot. The data and the method are the same as "
      "before. Using what you know about a problem to make new features is "
      "called **feature engineering**.",
      miss_before / miss_after);
}

void products_and_ratios(Lesson& lesson, const Lots& lots) {
  lesson.section("Products and ratios");
  lesson.say(
      "A **product** suits two features when the worth of one depends on the "
      "other. A **ratio** suits them when proportion matters more than size: "
      "square feet per bedroom, debt to income, or how narrow a lot is.");
  const auto& [frontage, depth, price] = lots;
  // [ratio]
  const std::vector<double> narrowness = ratio(depth, frontage);
  // [/ratio]
  lesson.show("ratio");
  const std::vector<double> area = product(frontage, depth);
  Table table{{"frontage", "depth", "product: area", "ratio: narrowness"}};
  for (std::size_t i = 0; i < 4; ++i) {
    table.rows.push_back(
        {fmt::format("{:.1f}", frontage[i]), fmt::format("{:.1f}", depth[i]),
         format_integer(area[i]), fmt::format("{:.2f}", narrowness[i])});
  }
  lesson.table(table);
  lesson.say(
      "A sum such as x₁ + x₂ would add nothing. The model can already form "
      "any weighted sum of its features.");
}

// Sizes from 0 to `largest`, evenly spaced.
std::vector<double> sizes_up_to(double largest) {
  constexpr int steps = 200;
  std::vector<double> sizes;
  for (int i = 0; i <= steps; ++i) {
    sizes.push_back(largest * i / steps);
  }
  return sizes;
}

Plot price_plot(std::string title, std::vector<Series> series) {
  return {.title = std::move(title),
          .x = {.label = "size, sq ft"},
          .y = {.label = "price, $1,000s"},
          .series = std::move(series)};
}

void curves(Lesson& lesson) {
  lesson.section("Curves from a linear model");
  lesson.say(
      "You can also multiply a feature by itself. With the size x and its "
      "powers as features, the model draws a curve. This is **polynomial "
      "regression**, and the highest power is its **degree**. Other "
      "functions serve too, such as the square root.");
  lesson.formula(
      "quadratic     f(x) = w₁x + w₂x² + b\n"
      "cubic         f(x) = w₁x + w₂x² + w₃x³ + b\n"
      "square root   f(x) = w₁x + w₂√x + b",
      R"(\begin{aligned} \text{quadratic}\quad f(x) &= w_1 x + w_2 x^2 + b \\ )"
      R"(\text{cubic}\quad f(x) &= w_1 x + w_2 x^2 + w_3 x^3 + b \\ )"
      R"(\text{square root}\quad f(x) &= w_1 x + w_2 \sqrt{x} + b )"
      R"(\end{aligned})");
  lesson.say(
      "These are all still **linear** models, because the word refers to w, "
      "not to x. Once the columns are computed, each is w·x + b again, and "
      "one `predict` serves for all. Only the columns differ. Each model "
      "below is written as its weights, then b, and 1.5e-8 means 1.5 divided "
      "by 10⁸.");

  const std::vector<double> x = sizes_up_to(2000);
  // [curves]
  const auto line = predict(polynomial(x, 1), {{0.15}, 50});
  const auto quadratic = predict(polynomial(x, 2), {{0.08, 0.00004}, 50});
  const auto cubic =
      predict(polynomial(x, 3), {{0.12, -0.00003, 1.5e-8}, 50});
  const auto root =
      predict(from_columns({x, square_root(x)}), {{0, 2.5}, 50});
  // [/curves]
  lesson.show("curves");
  Plot plot = price_plot("Four models, each linear in w",
                         {{"line", x, line},
                          {"quadratic", x, quadratic},
                          {"cubic", x, cubic},
                          {"square root", x, root}});
  plot.rows = 18;
  lesson.figure(plot);
  lesson.say(
      "At {} sq ft the line gives {:.0f}, the quadratic {:.0f}, the cubic "
      "{:.0f} and the square root {:.0f}. The quadratic grows ever steeper. "
      "The cubic eases off and then steepens. The square root flattens but "
      "never falls, which suits a price.",
      format_integer(x.back()), line.back(), quadratic.back(), cubic.back(),
      root.back());
}

void turning_down(Lesson& lesson, double w2) {
  lesson.section("When a quadratic turns down");
  lesson.say(
      "For large x the x² term outgrows the others, so its sign decides "
      "where the curve goes. A quadratic turns down only when w₂ < 0, and "
      "its peak is then at:");
  lesson.formula("x = −w₁ / (2w₂)", R"(x = -\frac{w_1}{2 w_2})");

  const Model model{.w = {0.12, w2}, .b = 50};
  const std::vector<double> x = sizes_up_to(2000);
  Plot plot = price_plot(fmt::format("w₁ = {}, w₂ = {}", model.w[0], w2),
                         {{"", x, predict(polynomial(x, 2), model)}});
  plot.rows = 10;
  if (w2 >= 0) {
    lesson.figure(plot);
    lesson.say("Your w₂ is not negative, so this curve rises forever.");
  } else {
    const double peak = -model.w[0] / (2 * w2);
    if (peak <= x.back()) {
      plot.x.marks = {{"peak", peak}};
    }
    lesson.figure(plot);
    lesson.say(
        "This one peaks at {} sq ft. Beyond that it says that a bigger "
        "house is cheaper, and in the end that its price is negative. Trust "
        "a curve only over the range of the data that it was fitted to.",
        format_integer(peak));
  }
}

void ranges(Lesson& lesson, int degree) {
  lesson.section("The price of powers");
  lesson.say("Powers grow fast. Take sizes of at most 1,000 sq ft:");
  const std::vector<double> x = sizes_up_to(1000);
  const auto largest = [&x](int exponent) {
    return summarize(power(x, exponent)).max;
  };
  Table table{{"power of x", "largest value"}};
  for (int exponent = 1; exponent <= degree; ++exponent) {
    table.rows.push_back(
        {std::to_string(exponent), format_integer(largest(exponent))});
  }
  lesson.table(table);
  lesson.check("x² is at most", largest(2), "1,000,000");
  lesson.check("x³ is at most", largest(3), "1,000,000,000");
  lesson.say(
      "That is why the cubic needed a weight as tiny as 1.5e-8. Columns of "
      "such different sizes will stall gradient descent, the method of "
      "lesson 08. Lesson 10 cures that by scaling them, and lesson 13 then "
      "fits these curves to real houses.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A linear model can only weigh and add its features. Anything else, "
       "such as a product or a ratio, must come as a new feature.",
       "Powers and roots give curves, and the model is still linear in w.",
       "Curves can misbehave outside the data, and powers need scaling."});
  lesson.questions(
      {{"Which of these is not linear in its weights?",
        {"w₁x + w₂x³ + b", "w₁x₁/x₂ + b", "w₁√(x + w₂) + b"},
        'c',
        "w₂ is inside the root, so that column cannot be computed until w₂ "
        "is known. In the others each weight multiplies a fixed column."},
       {"You have frontage and depth. Which new feature cannot improve the "
        "fit?",
        {"The perimeter, 2x₁ + 2x₂", "The diagonal, √(x₁² + x₂²)",
         "The area, x₁x₂"},
        'a',
        "Any weight on the perimeter can be had by raising w₁ and w₂ "
        "instead."},
       {"In f(x) = w₁x + w₂x² + b, is w₁ the price of one more square foot?",
        {"Yes, as in lesson 01", "No, that price now depends on x"},
        'b',
        "A weight is a marginal effect only if the other features stay "
        "fixed, and you cannot change x without changing x²."}});
  lesson.try_this(
      "work out which w₂ puts the peak at 1,000 sq ft, and test it with "
      "`./learn 5 --w2 VALUE`.");
  lesson.exercises({"polynomial"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(5);
  int degree = 3;
  double w2 = -0.00004;
  lesson.add_degree_option(degree, 7);  // 1000⁸ is not exact as a double
  lesson.options().add_number("--w2", w2, -1, 1, "The weight of x squared");
  return lesson.run(argc, argv, [&] {
    lesson.opening("What if the price is not a straight line in your data?");
    const Lots lots = generate_lots(200);
    a_missing_feature(lesson, lots);
    products_and_ratios(lesson, lots);
    curves(lesson);
    turning_down(lesson, w2);
    ranges(lesson, degree);
    wrap_up(lesson);
  });
}
