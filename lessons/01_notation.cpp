// Lesson 01: the symbols of multiple linear regression, each beside its C++.

#include <cstddef>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/page/lesson.hpp"
#include "lanefit/model.hpp"
#include "lanefit/vectors.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

// [example]
const Model model{.w = {0.1, 4, -2, -0.5}, .b = 80};
const std::vector<double> house{1500, 3, 2, 10};
// [/example]

void from_one_feature_to_many(Lesson& lesson) {
  lesson.section("One feature is not enough");
  lesson.say(
      "Suppose that houses sell for $80,000 plus $100 a square foot. Call "
      "the size x, and count money in $1,000s. The rule is a straight line:");
  lesson.formula("f(x) = w·x + b      with w = 0.1 and b = 80",
                 R"(f(x) = wx + b \qquad )"
                 R"(\text{with } w = 0.1 \text{ and } b = 80)");
  lesson.say(
      "A rule like this is a **model**. Its input x is a **feature**, a "
      "number that describes the house. Its output f(x) is a **prediction** "
      "of the **target** y, the price really paid. **Regression** is the "
      "search for the w and b that make the predictions good.");
  lesson.say(
      "But buyers look at more than size. Here are three sales with four "
      "features each. They are few enough to follow by hand, so we will "
      "experiment on them often, and call them the **lab data**.");

  const MatrixView x = lab().x;
  const Values y = lab().y;
  Table sales{{"house", "size, sq ft", "bedrooms", "floors", "age, years",
               "price, $1,000s"}};
  for (std::size_t i = 0; i < x.rows; ++i) {
    auto& row = sales.rows.emplace_back(1, fmt::format("{}", i + 1));
    for (const double feature : x.row(i)) {
      row.push_back(fmt::format("{}", feature));
    }
    row.push_back(fmt::format("{}", y[i]));
  }
  lesson.table(sales);
  lesson.say(
      "Each row is one **example**. A straight-line model with several "
      "features is called **multiple linear regression**.");
}

void naming_the_parts(Lesson& lesson) {
  lesson.section("A name for every number");
  lesson.say(
      "A list of numbers is a **vector**, and a table of them is a "
      "**matrix**. The features form the matrix X, and the prices the vector "
      "y:");
  lesson.show("lab-data");
  lesson.say(
      "A subscript j picks a feature, which is a column. A superscript (i) "
      "picks an example, which is a row; the brackets say that it is not a "
      "power.");
  lesson.table(
      {{"symbol", "meaning", "C++"},
       {{"m", "the number of examples", "`x.rows`"},
        {"n", "the number of features", "`x.cols`"},
        {"xⱼ", "feature j, such as x₁ for size", "column `j - 1`"},
        {"x⁽ⁱ⁾", "all n features of example i: a vector", "`x.row(i - 1)`"},
        {"xⱼ⁽ⁱ⁾", "feature j of example i: a number", "`x(i - 1, j - 1)`"},
        {"y⁽ⁱ⁾", "the target of example i", "`y[i - 1]`"},
        {"w", "the weights w₁ … wₙ: a vector", "`model.w`"},
        {"b", "the intercept, or bias: a number", "`model.b`"}}});
  lesson.say(
      "Mind the `- 1`. Mathematics counts from 1 and code counts from 0, so "
      "the second house is row 1, and its third feature is in column 2:");

  // [indexing]
  const MatrixView x = lab().x;
  const Values second_house = x.row(1);
  const double its_floors = x(1, 2);
  // [/indexing]

  lesson.show("indexing");
  lesson.check("m, the examples", static_cast<double>(x.rows), "3");
  lesson.check("n, the features", static_cast<double>(x.cols), "4");
  lesson.check("x⁽²⁾", second_house, "[1416, 3, 2, 40]");
  lesson.check("x₃⁽²⁾", its_floors, "2");
  lesson.say(
      "`MatrixView` and `Values` come from this course's library, in "
      "`kernels/`. "
      "Each looks at numbers that are stored elsewhere, and copies nothing. "
      "The ticked lines are checks: each value was computed just now by the "
      "code above it, and compared with the known answer.");
}

void the_model(Lesson& lesson) {
  lesson.section("The model");
  lesson.say(
      "Give each feature a **weight** of its own. Multiply each feature by "
      "its weight, add up the products, and add b:");
  lesson.formula("f(x) = w₁x₁ + w₂x₂ + … + wₙxₙ + b",
                 R"(f(x) = w_1 x_1 + w_2 x_2 + \dots + w_n x_n + b)");
  lesson.say(
      "Multiplying two vectors pair by pair and adding up is so common that "
      "it has a name, the **dot product**, written w·x: between vectors, the "
      "dot means all of that. The sign Σ means \"add up\", here over every j "
      "from 1 to n. With the dot product, the model looks as it did for one "
      "feature:");
  lesson.formula("w·x = Σ wⱼxⱼ          f(x) = w·x + b",
                 R"(w \cdot x = \sum_{j=1}^{n} w_j x_j \qquad )"
                 R"(f(x) = w \cdot x + b)");
  lesson.say(
      "The weights and b are the model's **parameters**. Later lessons learn "
      "them from data; these are made up. The house has {} sq ft, {:g} "
      "bedrooms and {:g} floors, and is {:g} years old.",
      format_integer(house[0]), house[1], house[2], house[3]);
  lesson.show("example");

  // [sum-and-dot]
  const auto& [w, b] = model;
  const auto& x = house;
  const double as_sum =
      w[0] * x[0] + w[1] * x[1] + w[2] * x[2] + w[3] * x[3] + b;
  const double as_dot = dot(w, x) + b;
  // [/sum-and-dot]

  lesson.say("Here is its price, computed both ways:");
  lesson.show("sum-and-dot");
  const bool as_written = house == std::vector<double>{1500, 3, 2, 10};
  lesson.check("the price as a sum, in $1,000s", as_sum, "233", as_written);
  lesson.check("the price as w·x + b", as_dot, "233", as_written);
}

void reading_the_weights(Lesson& lesson) {
  lesson.section("What a weight means");
  BarChart terms{.title = "Each term's share of the price, in $1,000s"};
  for (std::size_t j = 0; j < house.size(); ++j) {
    const double term = model.w[j] * house[j];
    terms.bars.push_back(
        {std::string(feature_names[j]), term,
         fmt::format("{:g} × {:g} = {:g}", model.w[j], house[j], term)});
  }
  terms.bars.push_back({"b", model.b});
  lesson.figure(terms);
  lesson.say(
      "Size has the smallest weight and the largest share, because houses "
      "have a great many square feet. A weight is a price per unit, so you "
      "cannot rank features by their weights while their units differ.");
  lesson.say(
      "What a weight does tell you is its feature's **marginal effect**. Add "
      "one bedroom, change nothing else, and the prediction moves by exactly "
      "the weight of a bedroom:");

  // [one-more-bedroom]
  std::vector<double> larger = house;
  larger[1] += 1;
  const double extra = dot(model.w, larger) - dot(model.w, house);
  // [/one-more-bedroom]

  lesson.show("one-more-bedroom");
  lesson.check("the fourth bedroom, in $1,000s", extra, "4");
  lesson.say(
      "In the same way a square foot adds ${}, a floor takes off ${}, and "
      "each year of age takes off ${}.",
      format_integer(1000 * model.w[0]), format_integer(-1000 * model.w[2]),
      format_integer(-1000 * model.w[3]));
  lesson.say(
      "That leaves b, the **baseline**: the prediction when every feature is "
      "zero. No such house exists, so read the ${} as a starting point that "
      "the features then adjust.",
      format_integer(1000 * model.b));
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"X has m examples as rows and n features as columns. xⱼ⁽ⁱ⁾ is "
       "`x(i - 1, j - 1)`.",
       "The model is f(x) = w·x + b, with one weight for each feature.",
       "A weight is the change in the prediction for one more unit of its "
       "feature, with the others held fixed. b is the baseline."});
  lesson.questions(
      {{"Which expression is x₁⁽³⁾?",
        {"`x(1, 3)`", "`x(0, 2)`", "`x(2, 0)`"},
        'c',
        "The superscript is the example, so the row is 3 − 1. The subscript "
        "is the feature, so the column is 1 − 1."},
       {"You have 500 houses with 4 features each. How many parameters has "
        "the model?",
        {"4", "5", "2,000"},
        'b',
        "Four weights and b. All the houses share them, so their number "
        "does not depend on m."},
       {"You measure size in hundreds of square feet. For the same "
        "predictions, what must happen to w₁?",
        {"It is multiplied by 100", "It is divided by 100", "Nothing"},
        'a',
        "x₁ falls from 1,500 to 15, so w₁ must rise from 0.1 to 10. Size "
        "matters no more than it did: only the unit has changed."}});
  lesson.try_this(
      "in `lessons/01_notation.cpp`, make `house` 30 years old. Work out its "
      "price, then run `./learn 1` to see whether you were right. Which bar "
      "has changed?");
  lesson.exercises({"prediction"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(1);
  return lesson.run(argc, argv, [&] {
    lesson.opening("How do you predict a price from several facts at once?");
    from_one_feature_to_many(lesson);
    naming_the_parts(lesson);
    the_model(lesson);
    reading_the_weights(lesson);
    wrap_up(lesson);
  });
}
