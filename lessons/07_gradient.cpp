// Lesson 07: the slopes of the cost, derived, coded and checked.

#include <algorithm>
#include <cmath>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/lanefit.hpp"
#include "lanefit/plain.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

// A poor guess for Ames, far from the bottom of the bowl.
Model rough_guess() {
  return {.w = {0.05, 0.0, 0.0, 0.0}, .b = 20.0};
}

void what_a_slope_is(Lesson& lesson) {
  lesson.section("A slope is a nudge and its effect");
  const Dataset& houses = ames();
  const Model guess = rough_guess();
  lesson.say(
      "Take a poor model of the Ames houses: w = {} and b = {}. Should w₁, "
      "the price of a square foot, go up or down? Nudge it, hold everything "
      "else still, and watch the cost.",
      format_vector(guess.w), guess.b);

  // [nudge]
  const double h = 0.0001;
  Model nudged = guess;
  nudged.w[0] += h;
  const double before = cost(houses.x, houses.y, guess);
  const double after = cost(houses.x, houses.y, nudged);
  const double slope = (after - before) / h;
  // [/nudge]
  lesson.show("nudge");
  lesson.say(
      "J went from {:.2f} to {:.2f}. That change, divided by the nudge, is "
      "the **slope**: about {} per unit of w₁. It is negative, so raising w₁ "
      "lowers the cost.",
      before, after, format_integer(slope));

  const auto bowl = [&](double w1) {
    nudged.w[0] = w1;
    return cost(houses.x, houses.y, nudged);
  };
  const auto tangent = [&](double w1) {
    return before + slope * (w1 - guess.w[0]);
  };
  lesson.figure(Plot{
      .title = "The cost along one weight, and its slope at the guess",
      .x = {.label = "w₁"},
      .y = {.label = "J"},
      .series = {sample_function("the cost", 0.0, 0.2, bowl),
                 sample_function("a line of that slope", 0.0, 0.09, tangent),
                 {"the guess", {guess.w[0]}, {before}, Style::points}}});
  lesson.say(
      "The slope that you approach as the nudge shrinks to nothing is "
      "written ∂J/∂w₁, and called the **partial derivative** of J with "
      "respect to w₁. There is one for each weight and one for b. Together "
      "they are the **gradient**. It points uphill.");
}

void the_formula(Lesson& lesson) {
  lesson.section("Every slope, with no nudging");
  lesson.say(
      "Nudging takes a pass over the data for each weight. A little algebra "
      "gives all the slopes from one pass. Look at one house, whose error is "
      "e = w·x + b − y. Raise wⱼ by h, and e grows by h·xⱼ. The house's "
      "share of the cost, e²/2, becomes:");
  lesson.formula("(e + h·xⱼ)²/2  =  e²/2  +  h·e·xⱼ  +  h²·xⱼ²/2",
                 R"(\frac{(e + h x_j)^2}{2} = \frac{e^2}{2} + h\,e\,x_j)"
                 R"( + \frac{h^2 x_j^2}{2})");
  lesson.say(
      "Subtract the old e²/2 and divide by h. That leaves e·xⱼ + h·xⱼ²/2, "
      "and the second part vanishes as h shrinks. So the slope for one house "
      "is e·xⱼ. (Squaring made 2·h·e·xⱼ, and the ½ in J canceled the 2.) "
      "Raising b by h raises e by h, so b acts as a weight whose feature is "
      "always 1. J is an average over the m houses, and so are its slopes:");
  lesson.formula(
      "∂J/∂wⱼ = (1/m) Σᵢ e⁽ⁱ⁾·xⱼ⁽ⁱ⁾\n"
      "∂J/∂b  = (1/m) Σᵢ e⁽ⁱ⁾",
      R"(\frac{\partial J}{\partial w_j} = \frac{1}{m} \sum_{i=1}^{m})"
      R"( e^{(i)} x_j^{(i)} \qquad \frac{\partial J}{\partial b} =)"
      R"( \frac{1}{m} \sum_{i=1}^{m} e^{(i)})");
  lesson.say(
      "In words: each house votes on each weight. A house priced too low "
      "(e < 0) asks for more, and the more of a feature it has, the louder "
      "it asks. In code the slopes are `dw` and `db`, and the formula is a "
      "double loop: over houses, then over features.");
  lesson.show("gradient-loop");
}

void as_a_matrix_product(Lesson& lesson) {
  lesson.section("The same sums as one product");
  lesson.say(
      "The sum for wⱼ multiplies column j of X by the errors, pair by pair, "
      "and adds up: it is a dot product. The **transpose** of X, written Xᵀ, "
      "is X with its columns turned into rows. For the three lab houses:");
  const Dataset& houses = lab();
  Table transpose{.header = {"row of Xᵀ", "house 1", "house 2", "house 3"}};
  for (std::size_t j = 0; j < houses.x.cols(); ++j) {
    transpose.rows.push_back({std::string(feature_names[j])});
    for (const double value : column(houses.x, j)) {
      transpose.rows.back().push_back(format_integer(value));
    }
  }
  lesson.table(transpose);
  lesson.say(
      "A matrix times a vector means the dot product of each row with that "
      "vector. So one short expression holds the slopes of all n weights. "
      "NumPy writes it `X.T @ e / m`.");
  lesson.formula("∂J/∂w = Xᵀe / m",
                 R"(\frac{\partial J}{\partial w} = \frac{X^\top e}{m})");

  const Model model = rough_guess();
  // [transpose-product]
  std::vector<double> e = predict(houses.x, model);
  for (std::size_t i = 0; i < e.size(); ++i) {
    e[i] -= houses.y[i];
  }
  const auto m = static_cast<double>(e.size());
  std::vector<double> dw(model.w.size());
  for (std::size_t j = 0; j < dw.size(); ++j) {
    dw[j] = dot(column(houses.x, j), e) / m;  // row j of Xᵀ, times e
  }
  // [/transpose-product]
  lesson.show("transpose-product");

  const std::vector<double> loop =
      plain::gradient(houses.x, houses.y, model).dw;
  lesson.say(
      "On the lab houses, the same poor model gives e = {} and Xᵀe/m = {}.",
      format_vector(e, 4), format_vector(dw));
  lesson.check_that(
      "the double loop gives the same slopes",
      std::equal(dw.begin(), dw.end(), loop.begin(), [](double a, double b) {
        return std::abs(a - b) <= 1e-12 * std::abs(b);
      }));
  lesson.say(
      "This form reads X twice: once for e, once for Xᵀe. The library's "
      "`gradient` reads it once, as the double loop does, but with SIMD. "
      "Lesson 17 shows what that saves.");
}

void at_the_bottom(Lesson& lesson) {
  lesson.section("The bottom of the bowl is flat");
  lesson.say(
      "At the lowest point no nudge helps, so every slope is zero. The lab's "
      "w* and b* price its three houses almost exactly. Their slopes should "
      "be almost zero.");
  // [at-the-optimum]
  const Gradient g = gradient(lab().x, lab().y, lab_optimum());
  // [/at-the-optimum]
  lesson.show("at-the-optimum");
  lesson.check("dw", g.dw,
               "[-2.7262e-3, -6.2720e-6, -2.2175e-6, -6.9240e-5]");
  lesson.check("db", g.db, "-1.6739e-6");
  lesson.say(
      "Compare the slope for size, {:.4f}, with {} at the poor model. Slopes "
      "near zero mean that you are near the minimum. These miss zero because "
      "w* is rounded to eight decimals, and size misses by most because its "
      "errors are multiplied by thousands of square feet.",
      g.dw[0],
      format_integer(gradient(lab().x, lab().y, rough_guess()).dw[0]));
}

// [finite-difference]
// Parameter j is weight j, or b if there is no such weight.
double slope_by_nudging(const Dataset& data, Model model, std::size_t j) {
  const double h = 0.001;
  double& parameter = j < model.w.size() ? model.w[j] : model.b;
  parameter += h;
  const double above = cost(data.x, data.y, model);
  parameter -= 2 * h;
  const double below = cost(data.x, data.y, model);
  return (above - below) / (2 * h);
}
// [/finite-difference]

void checking_the_algebra(Lesson& lesson) {
  lesson.section("Checking the algebra");
  lesson.say(
      "A wrong gradient does not crash. It leads to a wrong model. So test "
      "the formula against nudging, which needs only the cost. This is the "
      "method of **finite differences**. Our first nudge was slightly off, "
      "because of the h² term. Nudge both ways, and that term cancels "
      "exactly.");
  lesson.show("finite-difference");

  const Gradient g = gradient(ames().x, ames().y, rough_guess());
  Table table{.header = {"Ames, poor model", "formula", "nudging"}};
  bool agree = true;
  for (std::size_t j = 0; j <= g.dw.size(); ++j) {
    const bool is_b = j == g.dw.size();
    const double formula = is_b ? g.db : g.dw[j];
    const double nudging = slope_by_nudging(ames(), rough_guess(), j);
    agree = agree && std::abs(nudging / formula - 1) < 1e-8;
    table.rows.push_back({is_b ? "b" : std::string(feature_names[j]),
                          fmt::format("{:.4f}", formula),
                          fmt::format("{:.4f}", nudging)});
  }
  lesson.table(table);
  lesson.check_that("every slope agrees to eight digits", agree);
  lesson.say(
      "Run this test far from the minimum. At the minimum every slope is "
      "near zero, and code that forgot to divide by m would look right too.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A slope says how fast J changes with one parameter. The gradient is "
       "all of them, and downhill is the opposite way.",
       "∂J/∂wⱼ is the mean of error × feature, and ∂J/∂b the mean error. In "
       "matrix form the weights' slopes are Xᵀe/m.",
       "The gradient is zero at the minimum. Test gradient code somewhere "
       "else, against finite differences."});
  lesson.questions(
      {{"∂J/∂w₂ is +40. Which small change lowers the cost?",
        {"Raising w₂", "Lowering w₂", "Setting w₂ to 40"},
        'b',
        "A positive slope means that J rises with w₂, so go the other way. "
        "The slope does not say how far."},
       {"A model prices every house $5,000 too high, so each e is 5. What is "
        "∂J/∂b?",
        {"5", "25", "It depends on the number of houses"},
        'a',
        "∂J/∂b is the mean error. Dividing by m takes the number of houses "
        "out of it."},
       {"You record size in square inches, 144 to the square foot, and "
        "shrink w₁ so that every prediction stays the same. What happens to "
        "∂J/∂w₁?",
        {"Nothing", "It shrinks 144 times", "It grows 144 times"},
        'c',
        "The errors are unchanged and every x₁ is 144 times larger. Slopes "
        "depend on units, which will cause trouble in the next lesson."}});
  lesson.try_this(
      "in `slope_by_nudging`, in `lessons/07_gradient.cpp`, set h to 1e-12. "
      "A smaller nudge sounds better, yet the check fails: the two costs now "
      "differ only in their last few digits, and those are rounding.");
  lesson.exercises({"gradient"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(7);
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "The cost says how wrong a model is. Which way should each weight "
        "move to make it less wrong?");
    what_a_slope_is(lesson);
    the_formula(lesson);
    as_a_matrix_product(lesson);
    at_the_bottom(lesson);
    checking_the_algebra(lesson);
    wrap_up(lesson);
  });
}
