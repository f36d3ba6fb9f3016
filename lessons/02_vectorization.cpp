// Lesson 02: one prediction written out, as a loop, and on SIMD lanes.

#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include "kit/data/datasets.hpp"
#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/first_kernel.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "lanefit/vectors.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

void three_ways(Lesson& lesson) {
  // [inputs]
  const std::vector<double> w{1, 2.5, -3.3};
  const std::vector<double> x{10, 20, 30};
  const double b = 4;
  const size_t n = w.size();
  // [/inputs]

  // [hardcoded]
  double hardcoded = b;
  hardcoded += w[0] * x[0];
  hardcoded += w[1] * x[1];
  hardcoded += w[2] * x[2];
  // [/hardcoded]

  // [loop]
  double looped = b;
  for (size_t j = 0; j < n; ++j) {
    looped += w[j] * x[j];
  }
  // [/loop]

  // [vectorized]
  const double vectorized = simple_simd_dot(w, x) + b;
  // [/vectorized]

  lesson.section("One formula, three programs");
  lesson.say("Take a model with three weights, and one example to predict:");
  lesson.formula("f(x) = w·x + b = w₁x₁ + w₂x₂ + w₃x₃ + b",
                 R"(f(x) = w \cdot x + b = w_1 x_1 + w_2 x_2 + w_3 x_3 + b)");
  lesson.show("inputs");
  lesson.say(
      "The first way writes out every term. That is fine for three features "
      "and hopeless for 100,000. The second is a loop, which takes any n but "
      "still asks for one multiplication at a time.");
  lesson.compare({"hardcoded", "loop"});
  lesson.say(
      "The third hands both whole vectors to a routine that can work on "
      "several elements at once. Writing code this way is called "
      "**vectorization**. With NumPy, Python's library for vectors, it is "
      "`np.dot(w, x) + b`.");
  lesson.show("vectorized");
  lesson.check("hardcoded", hardcoded, "-35");
  lesson.check("loop", looped, "-35");
  lesson.check("vectorized", vectorized, "-35");
}

void inside_the_routine(Lesson& lesson) {
  lesson.section("Inside the routine");
  lesson.say(
      "A CPU does its arithmetic in small stores called **registers**. The "
      "wide ones hold several numbers side by side, each in its own "
      "**lane**. One instruction then multiplies in every lane at once. This "
      "is **SIMD**: single instruction, multiple data.");
  lesson.say(
      "Each family of CPUs has its own SIMD instructions. The Highway "
      "library, `hn` below, lets you write the code once, and picks the best "
      "set when the program starts. It calls such a set a **target** (no "
      "relation to y), and one full register a vector. Arm has NEON and SVE; "
      "x86 has SSE4, AVX2 and AVX-512, which Highway calls AVX3. This run "
      "uses "
      "{}, where the number of lanes for doubles is **{}**.",
      simd_target(), simd_lanes());
  lesson.show("dot-simd");
  lesson.say(
      "It is the same loop with a longer stride. A small, much-used routine "
      "like this one is called a **kernel**.");
}

// One register as a row of boxes.
template <typename Cell>
std::string draw_register(const std::string& label, const Cell& cell) {
  std::string row = fmt::format("{:<17}│", label);
  for (std::size_t lane = 0; lane < simd_lanes(); ++lane) {
    row += fmt::format("{:>5} │", cell(lane));
  }
  return row + "\n";
}

void watch_the_lanes(Lesson& lesson) {
  const std::size_t lanes = simd_lanes();
  const std::size_t n = 2 * lanes + std::min<std::size_t>(lanes - 1, 3);
  std::vector<double> w(n);
  std::iota(w.begin(), w.end(), 1.0);
  const std::vector<double> x(n, 2.0);
  const auto product = [&](std::size_t j) {
    return fmt::format("{}×{}", w[j], x[j]);
  };

  // Follows the kernel step by step, with an array in place of the register.
  std::vector<double> sums(lanes, 0.0);
  std::string picture =
      draw_register("lane", [](std::size_t lane) { return lane; });
  std::size_t j = 0;
  for (; j + lanes <= n; j += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      sums[lane] += w[j + lane] * x[j + lane];
    }
    picture += '\n';
    picture +=
        draw_register(fmt::format("step {}  multiply", j / lanes + 1),
                      [&](std::size_t lane) { return product(j + lane); });
    picture += draw_register("        sums",
                             [&](std::size_t lane) { return sums[lane]; });
  }
  double sum = std::accumulate(sums.begin(), sums.end(), 0.0);
  picture += fmt::format("\nadd the lanes up  {}\n", sum);
  for (; j < n; ++j) {
    sum += w[j] * x[j];
    picture += fmt::format("tail              + {} = {}\n", product(j), sum);
  }

  lesson.section("Watch the lanes");
  lesson.say(
      "Here are your lanes at work on {} elements, where w counts up from 1 "
      "and every x is 2:",
      n);
  lesson.preformatted(picture);
  lesson.check_that(fmt::format("the kernel also gives {}", sum),
                    simple_simd_dot(w, x) == sum);
  lesson.say(
      "Two steps dealt with {} elements. Any left over, too few to fill a "
      "register, are the **tail**, and go one at a time. Adding up the lanes "
      "is extra work that the plain loop never has to do.",
      2 * lanes);
}

void what_each_costs(Lesson& lesson) {
  lesson.section("What each way costs");
  lesson.say(
      "Now the first house of the lab data, with its four features. It sold "
      "for {}. The parameters are w* and b*, where the star means the best "
      "for that data; lesson 09 finds them.",
      lab().y[0]);
  lesson.preformatted(fmt::format("w* = {}\nb* = {:.10g}\n",
                                  format_vector(lab_optimum().w, 10),
                                  lab_optimum().b));
  lesson.say("`plain::` holds the library's ordinary loops.");

  // [first-house]
  const Values w = lab_optimum().w;
  const Values x = lab().x.row(0);
  const double b = lab_optimum().b;
  const auto hardcoded = [=] { return plain::dot_hardcoded(w, x) + b; };
  const auto loop = [=] { return plain::dot(w, x) + b; };
  const auto simd = [=] { return simple_simd_dot(w, x) + b; };
  // [/first-house]

  lesson.show("first-house");
  lesson.check("hardcoded", hardcoded(), "459.9999976194");
  lesson.check("loop", loop(), "459.9999976194");
  lesson.check("SIMD", simd(), "459.9999976194");

  const auto times = time_each({hardcoded, loop, simd});
  lesson.say(
      "They agree, so choose by other means. The times were measured just "
      "now, in nanoseconds (ns), or billionths of a second. The ± is how "
      "much they varied:");
  lesson.table(
      {{"way", "works for", "to read", "time at n = 4"},
       {{"hardcoded", "one n only", "clear, until n grows",
         format_timing(times[0])},
        {"loop", "any n", "like the formula", format_timing(times[1])},
        {"SIMD", "any n", "short to call, long to write",
         format_timing(times[2])}}});

  const bool hardcoded_wins =
      compare(times[0], times[1]) == Verdict::faster &&
      compare(times[0], times[2]) == Verdict::faster;
  if (check_conclusive(lesson, times[0], times[1]) &&
      check_conclusive(lesson, times[0], times[2])) {
    lesson.say("{} It is {} the loop and {} SIMD.",
               hardcoded_wins
                   ? "The hardcoded form wins."
                   : "At this size the hardcoded form often wins, but this "
                     "run did not put it clearly ahead of both.",
               describe_speed(times[0], times[1]),
               describe_speed(times[0], times[2]));
  }
  lesson.say(
      "Four multiplications are very little work. Choosing the target, "
      "counting the loop and adding up the lanes cost about the same at any "
      "n, and here there is almost nothing to spread that cost over. Lesson "
      "04 asks again with ten million.");
}

void the_update(Lesson& lesson, double alpha) {
  lesson.section("Changing every weight at once");
  lesson.say(
      "Learning will repeat one more vector operation thousands of times. "
      "The vector dw says how much worse the predictions get as each weight "
      "rises (lesson 07). So each weight takes a step the other way, whose "
      "size is set by a small number α, alpha (lesson 08):");
  lesson.formula("wⱼ ← wⱼ − α·dwⱼ  for each j,    or    w ← w − α·dw",
                 R"(w_j \leftarrow w_j - \alpha\, dw_j \text{ for each } j, )"
                 R"(\qquad \text{or } w \leftarrow w - \alpha\, dw)");
  lesson.say("The arrow means \"becomes\". As a loop:");
  lesson.show("update-loop");
  lesson.say(
      "No weight's update needs another's, so each can have a lane, and "
      "there is nothing to add up afterwards. This is the kernel behind the "
      "library's `update`, the counterpart of NumPy's `w -= alpha * dw`:");
  lesson.show("update-simd");
  lesson.say(
      "`for_each_vector` is the stepping loop from above, tail included, and "
      "the `HWY_` words are for the compiler (lesson 15). Both forms must "
      "give the same new weights:");

  // [update]
  const std::vector<double> dw{3, -2, 1, 0, 5};
  std::vector<double> one_by_one{1, 2, 3, 4, 5};
  std::vector<double> at_once = one_by_one;
  plain::update(one_by_one, alpha, dw);
  update(at_once, alpha, dw);
  // [/update]

  lesson.show("update");
  const bool as_written = alpha == 0.1;
  const char* expected = "[0.700, 2.200, 2.900, 4.000, 4.500]";
  lesson.check(fmt::format("the loop, with α = {}", alpha), one_by_one,
               expected, as_written);
  lesson.check("one vector operation", at_once, expected, as_written);
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Vectorized code treats a whole vector as one thing. It is short, "
       "and works for any n.",
       "SIMD does one operation in several lanes at once. The tail is "
       "finished one element at a time.",
       "SIMD has a fixed cost, which a very short vector seldom repays."});
  lesson.questions(
      {{"With four lanes, how does the kernel go through 11 elements?",
        {"Three vector steps", "Two vector steps and a tail of three",
         "Eleven single steps, since 11 is no multiple of 4"},
        'b',
        "Two steps cover 8 elements. A third would read past the end of the "
        "vector, so the last 3 go one at a time."},
       {"Why must `dot` add up its lanes at the end, when `update` need not?",
        {"Its result is one number, and each lane holds only a part of it",
         "It multiplies, and `update` does not", "It has a tail"},
        'a',
        "`update` gives a vector, so each lane stores its own result. Both "
        "multiply, and both can have a tail."}});
  lesson.try_this(
      "run `./learn 2 --simd TARGET` with each of this CPU's targets: {}. "
      "Count the lanes in the picture. Do the answers change?",
      fmt::join(simd_targets(), ", "));
  lesson.exercises({"prediction", "simd_dot"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(2);
  double alpha = 0.1;
  lesson.add_alpha_option(alpha);
  return lesson.run(argc, argv, [&] {
    lesson.opening("What is the best way to write w·x + b?");
    three_ways(lesson);
    inside_the_routine(lesson);
    watch_the_lanes(lesson);
    what_each_costs(lesson);
    the_update(lesson, alpha);
    wrap_up(lesson);
  });
}
