// Lesson 15: from the plain loop to the library's dot product, and how one
// program carries a kernel for every CPU.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/machine.hpp"
#include "variants/dot.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;
using namespace lanefit::variants;

// Two vectors of this length fit in a 32 KiB L1 cache, and no rung has a
// tail on any target.
constexpr std::size_t length = 1536;

using Dot = double (*)(Values, Values);

// The timings of dot_variants.
struct Ladder {
  Timing loop, one, two, four, eight, library;

  std::vector<Timing> all() const {
    return {loop, one, two, four, eight, library};
  }
};

auto job(Dot dot_by, const Matrix& numbers, std::size_t n = length) {
  return [dot_by, a = numbers.row(0).first(n), b = numbers.row(1).first(n)] {
    return dot_by(a, b);
  };
}

bool is_right(Dot dot_by, const Matrix& numbers, std::size_t n = length) {
  const double expected = job(plain::dot, numbers, n)();
  return std::abs(job(dot_by, numbers, n)() - expected) <= 1e-12 * expected;
}

void why_the_loop_stays_scalar(Lesson& lesson) {
  lesson.section("Why the compiler will not do it for you");
  lesson.say(
      "In lesson 04 the library raced this loop, on vectors that fit in the "
      "cache and on vectors that do not. This lesson takes the first race "
      "apart.");
  lesson.show("dot-loop");
  lesson.say(
      "Compilers turn many loops into SIMD unasked, but they leave this sum "
      "**scalar**: one addition at a time. Lanes would add the products in "
      "another order, and since every addition rounds, the order changes the "
      "answer:");
  // [order]
  const double big = 1e16;  // here, neighboring doubles are 2 apart
  const double in_order = ((big + 1) + 1) - big;
  const double regrouped = (big + (1 + 1)) - big;
  // [/order]
  lesson.show("order");
  lesson.check("in order", in_order, "0");
  lesson.check("regrouped", regrouped, "2");
  lesson.say(
      "The compiler must give the answer that you wrote. It may do the "
      "multiplications in lanes, as g++ does, but it then adds the products "
      "one by one. `-ffast-math` lifts the rule for all the code that it "
      "compiles, including code that depends on it. `#pragma omp simd "
      "reduction` lifts it for one loop, but leaves the rest to the "
      "compiler. "
      "Writing the lanes yourself changes the order only where and how you "
      "mean to. Lesson 23 reads the instructions of the loop, the pragma and "
      "the lanes.");
}

void the_chain(Lesson& lesson) {
  lesson.section("A chain of waiting");
  lesson.say(
      "A core works in ticks called **cycles**, a few to the nanosecond, and "
      "each instruction has two speeds. Its **latency** is the wait for its "
      "result: about four cycles for a multiply-add. Its **throughput** is "
      "how often another can start: once or twice in every cycle, as on an "
      "assembly line.");
  lesson.say(
      "Lesson 02's kernel has one vector of running sums, one "
      "**accumulator**. Each step needs the result of the last, so the steps "
      "form a **chain** and the assembly line stands mostly empty. Separate "
      "accumulators make separate chains, which overlap. Here a step takes "
      "four cycles, and one can start in each:");
  lesson.preformatted(
      "cycle              1 2 3 4 5 6 7 8 9 …\n"
      "\n"
      "one chain     s0   [step 1][step 2][step 3]\n"
      "\n"
      "four chains   s0   [step 1][step 5][step 9]\n"
      "              s1     [step 2][step 6]\n"
      "              s2       [step 3][step 7]\n"
      "              s3         [step 4][step 8]\n");
  lesson.say(
      "This kernel has two chains. `Doubles` is short for "
      "`hn::ScalableTag<double>`, `Vector` for `hn::Vec<Doubles>`, and "
      "`HWY_INLINE` insists on inlining. `finish_dot` comes later.");
  lesson.show("dot-step");
  lesson.show("dot-two");
}

Ladder climb(Lesson& lesson, const Matrix& numbers) {
  lesson.section("The ladder");
  lesson.say(
      "Each number of accumulators is one rung of a ladder. Time them on {} "
      "elements, which fit in the L1 cache, so that memory plays no part. "
      "Your target is {}, with {} to a vector.",
      format_integer(length), simd_target(),
      simd_lanes() == 1 ? "one lane" : fmt::format("{} lanes", simd_lanes()));
  const Guess guess = lesson.guess(
      "How many times as fast as one accumulator will eight be?");

  std::vector<Timed> jobs;
  bool all_right = true;
  for (const DotVariant& rung : dot_variants) {
    jobs.emplace_back(job(rung.dot, numbers));
    all_right = all_right && is_right(rung.dot, numbers);
  }
  const auto times = [&] {
    const Progress waiting("timing the ladder");
    return time_each(jobs);
  }();
  Ladder ladder{times[0], times[1], times[2], times[3], times[4], times[5]};
  if (check_conclusive(lesson, ladder.eight, ladder.one)) {
    lesson.reveal(guess, speedup(ladder.eight, ladder.one));
  }

  BarChart chart{.title = "Speed against the loop (longer is better)"};
  for (std::size_t k = 0; k < times.size(); ++k) {
    const double gain = speedup(times[k], ladder.loop);
    chart.bars.push_back(
        {dot_variants[k].name, gain,
         format_ratio(gain) + ", " + format_timing(times[k])});
  }
  lesson.figure(chart);
  lesson.check_that("every rung gives the loop's answer, to 12 digits",
                    all_right);
  if (!is_any_busy(times)) {
    lesson.say(
        "One accumulator is {} the loop. Two are {} one, four are {} two, "
        "and "
        "eight are {} four.",
        describe_speed(ladder.one, ladder.loop),
        describe_speed(ladder.two, ladder.one),
        describe_speed(ladder.four, ladder.two),
        describe_speed(ladder.eight, ladder.four));
  }
  lesson.say(
      "Gains from lanes and from chains multiply, so together they can "
      "exceed the number of lanes. Lanes alone may fall short of it: the "
      "loop's chain holds only an addition, which is quicker than a "
      "multiply-add on many CPUs.");
  return ladder;
}

void latency_or_throughput(Lesson& lesson, const Ladder& ladder) {
  const double steps = length / static_cast<double>(simd_lanes());
  const double latency = ladder.one.seconds / steps;
  const double interval =
      std::min({ladder.one.seconds, ladder.two.seconds, ladder.four.seconds,
                ladder.eight.seconds}) /
      steps;

  lesson.section("Latency or throughput?");
  lesson.say(
      "Two numbers describe such a ladder. Let L be the latency of a step, "
      "and T the least time between the starts of two steps. With k chains, "
      "whichever limit is slower sets the pace:");
  lesson.formula("time per step ≈ max(L / k, T)",
                 R"(\text{time per step} \approx \max(L / k,\ T))");
  if (!check_reliable(lesson, ladder.all())) return;
  lesson.say(
      "This dot product is {} steps. One accumulator gives L ≈ {}, and the "
      "quickest gives T ≈ {}. The formula then predicts the rungs between:",
      steps, format_seconds(latency), format_seconds(interval));

  Table table{{"k", "L / k", "T", "limit", "predicted", "measured"}};
  bool predicted_well = true;
  const auto add_row = [&](int chains, const Timing& measured) {
    const double waiting = latency / chains;
    const double predicted = std::max(waiting, interval);
    const double ratio = measured.seconds / steps / predicted;
    predicted_well = predicted_well && std::abs(ratio - 1) < 0.25;
    table.rows.push_back({std::to_string(chains), format_seconds(waiting),
                          format_seconds(interval),
                          waiting > interval ? "latency" : "throughput",
                          format_seconds(predicted),
                          format_seconds(measured.seconds / steps)});
  };
  add_row(1, ladder.one);
  add_row(2, ladder.two);
  add_row(4, ladder.four);
  add_row(8, ladder.eight);
  lesson.table(table);
  lesson.say(
      "{} Chains stop helping at about k = L / T, which is {:.1f} here. "
      "Expect only rough figures: they include the cost of a call, and the "
      "core starts each call before the last has finished.",
      predicted_well
          ? "Every prediction is within a quarter of the measurement."
          : "A prediction missed by over a quarter, so something else cost "
            "time too, such as another program.",
      latency / interval);
}

void why_four(Lesson& lesson, const Ladder& ladder) {
  lesson.section("Why the library stops at four");
  lesson.say(
      "The last rung, the library's `dot`, is four accumulators behind a "
      "check of the lengths. Each step needs two "
      "loads, and most cores manage two or three loads in a cycle. That "
      "makes T about one cycle and L about four, so four chains are about "
      "enough.");
  if (!check_not_busy(lesson, ladder.all())) return;
  lesson.say("The library is {} the bare four.",
             describe_speed(ladder.library, ladder.four));
  if (simd_lanes() == 1 &&
      compare(ladder.library, ladder.four) == Verdict::faster) {
    lesson.aside(
        "the rungs are compiled exactly as written. In the library the "
        "compiler may put the four one-lane sums into real lanes, since that "
        "changes no order.");
  }
  lesson.say(
      "{}Eight are also more code, and need {} elements before they start. "
      "Anything shorter, such as a short row of X, would be left to one "
      "chain.",
      explain_verdict(
          compare(ladder.eight, ladder.four), Verdict::faster,
          fmt::format("In this run eight did gain {} over four, and the "
                      "library gives that up. ",
                      format_ratio(speedup(ladder.eight, ladder.four))),
          "In this run eight gained nothing beyond the noise. "),
      8 * simd_lanes());
}

void tails(Lesson& lesson, const Matrix& numbers) {
  const std::size_t lanes = simd_lanes();
  const std::size_t round = 4 * lanes;
  const std::size_t even = 2 * round;
  lesson.section("Tails");
  lesson.say(
      "Four accumulators take {} elements a round. Loading past the end of "
      "an array gives a wrong sum or a crash, so what is left over needs "
      "smaller steps:",
      round);
  lesson.show("dot-tail");
  const Guess guess = lesson.guess_among(
      fmt::format("Which takes longer, {} elements or {}?", even - 1, even),
      {std::to_string(even - 1), "Neither, within the noise",
       std::to_string(even)});
  const auto times =
      time_each({job(dot_4, numbers, even - 1), job(dot_4, numbers, even)});
  const Verdict shorter = compare(times[0], times[1]);
  if (check_conclusive(lesson, times[0], times[1])) {
    lesson.reveal_choice(guess, shorter == Verdict::slower          ? 0
                                : shorter == Verdict::no_difference ? 1
                                                                    : 2);
  }

  const auto row = [&](std::size_t n, const Timing& timing) {
    return std::vector{std::to_string(n), std::to_string(n / round),
                       std::to_string(n % round / lanes),
                       std::to_string(n % lanes), format_timing(timing)};
  };
  lesson.table({{"n", "rounds", "whole vectors", "single elements", "time"},
                {row(even - 1, times[0]), row(even, times[1])}});
  lesson.check_that("the tail is counted",
                    is_right(dot_4, numbers, even - 1));
  lesson.say(
      "{}The tail is a single chain again. It is always shorter than one "
      "round, so a long vector hides its cost. Its bugs hide too: test a "
      "kernel at every length from 0 to past two rounds.",
      explain_verdict(shorter, Verdict::slower, "Less work took more time. ",
                      "The shorter length was no slower in this run. "));
}

void every_target(Lesson& lesson, const Matrix& numbers) {
  const std::string chosen = simd_target();
  const std::vector<std::string> targets = simd_targets();
  Table table{
      {"target", "lanes", "1 accumulator", "library", "library's gain"}};
  std::vector<Timed> jobs;
  bool all_right = true;
  for (const std::string& target : targets) {
    const auto select = [target] { set_simd_target(target); };
    select();
    all_right =
        all_right && is_right(dot_1, numbers) && is_right(dot, numbers);
    table.rows.push_back({target, std::to_string(simd_lanes())});
    jobs.emplace_back(job(dot_1, numbers), select);
    jobs.emplace_back(job(dot, numbers), select);
  }

  lesson.section("One program, every target");
  lesson.say(
      "No kernel above says how many lanes it has. This program holds a copy "
      "of each for every **target**, or family of vector instructions. These "
      "are the ones that your CPU can run:");
  const auto times = [&] {
    const Progress waiting("timing every target");
    return time_each(jobs);
  }();
  set_simd_target(chosen);
  for (std::size_t k = 0; k < targets.size(); ++k) {
    const Timing& one = times[2 * k];
    const Timing& library = times[2 * k + 1];
    table.rows[k].insert(table.rows[k].end(),
                         {format_timing(one), format_timing(library),
                          !is_conclusive(compare(library, one)) ? "?"
                          : compare(library, one) == Verdict::no_difference
                              ? "level"
                              : format_ratio(speedup(library, one))});
  }
  lesson.table(table);
  lesson.check_that("every target gives the loop's answer, to 12 digits",
                    all_right);
  if (check_not_busy(lesson, times) && targets.size() > 1) {
    lesson.say(
        "The library on {} is {} itself on {}. Lanes are not the whole "
        "story. Older targets have no multiply-add, so their chain, like the "
        "loop's, holds only the addition. And on a one-lane target the "
        "compiler may pack separate accumulators into lanes itself, since "
        "that changes no order.",
        targets.front(), describe_speed(times[1], times.back()),
        targets.back());
  }
}

void the_scaffolding(Lesson& lesson) {
  lesson.section("The scaffolding, line by line");
  lesson.say(
      "Choosing a copy while the program runs is **dynamic dispatch**. It "
      "takes three pieces of scaffolding, the same around every kernel. "
      "First, the file has itself compiled several times:");
  lesson.show("dispatch-include");
  lesson.bullets(
      {"`HWY_TARGET_INCLUDE` names this very file, as an `#include` would "
       "find it. The `#undef` clears any earlier name.",
       "`foreach_target.h` picks a target, includes the file, and repeats. "
       "The last target is left to the rest of the original pass.",
       "`highway.h` defines `LoadU`, `MulAdd` and the rest for the target of "
       "the moment, so it must come second."});
  lesson.say("Second, each copy gets its own instructions and its own name:");
  lesson.show("dispatch-namespace");
  lesson.bullets(
      {"`HWY_BEFORE_NAMESPACE()` lets the functions that follow use this "
       "target's instructions, with no compiler flag. A lambda among them "
       "needs `HWY_ATTR` after its parameters to do the same.",
       "`HWY_NAMESPACE` differs on every pass, so the copies do not clash.",
       "`hn` is a short name for this target's operations."});
  lesson.say(
      "The kernel goes here, as `simple_dot` does. Third, one ordinary "
      "function chooses among the copies:");
  lesson.show("dispatch-export");
  lesson.bullets(
      {"`HWY_AFTER_NAMESPACE()` ends the permission: what follows must run "
       "on any CPU.",
       "`HWY_ONCE` keeps the rest from being defined on every pass. An "
       "`#endif` ends the file, and any `main` goes before it.",
       "`HWY_EXPORT` builds the table. It must stand in the namespace just "
       "outside the copies.",
       "`HWY_DYNAMIC_DISPATCH` calls the best copy that this CPU can run. "
       "That call cannot be inlined, so dispatch once for a whole array, "
       "never for each element."});
}

void a_kernel_of_your_own(Lesson& lesson) {
  lesson.section("A kernel of your own");
  lesson.say(
      "Write the plain loop first, and keep it to test against. Then:");
  lesson.bullets(
      {"**Copy the scaffolding** into `mine.cpp`, and put that name in "
       "`HWY_TARGET_INCLUDE`.",
       "**Step by** `Lanes(d)`, and finish the tail. Write `Add`, `Sub`, "
       "`Mul` and `Div` for the operators (Highway's quick reference lists "
       "the rest), and keep vectors out of arrays and structs: on Arm's SVE "
       "they have no size until the program runs.",
       "**Find the chain**: what does a step need from the one before? If "
       "nothing, the steps overlap already. If a running total, keep L / T "
       "of them.",
       "**Test, then time**, on each of "
       "`hwy::SupportedAndGeneratedTargets()`. "
       "`hwy::SetSupportedTargetsForTest(target)` switches to one."});
  lesson.say(
      "Build it like this. `-I.` lets the file find itself, and without "
      "`-O3` each operation is a slow function call.");
  lesson.preformatted("c++ -std=c++20 -O3 -I. mine.cpp -lhwy -o mine\n");
  lesson.say("If Highway came from Homebrew, say where that keeps it:");
  lesson.preformatted(
      "c++ -std=c++20 -O3 -I. -I\"$(brew --prefix)/include\" mine.cpp \\\n"
      "    -L\"$(brew --prefix)/lib\" -lhwy -o mine\n");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A compiler may not reorder a floating-point sum, so you must.",
       "One chain runs at the latency of its step. Enough chains run at the "
       "core's throughput, and more gain nothing.",
       "Highway compiles one kernel for every target, and picks a copy when "
       "the program runs."});
  lesson.questions(
      {{"On some CPU a step has a latency of 4 cycles, and two steps can "
        "start in each cycle. How many accumulators keep it busy?",
        {"2", "4", "8"},
        'c',
        "L is 4 cycles and T is half a cycle, so L / T is 8."},
       {"Which loop, in SIMD, would gain most from being split in four?",
        {"`w[j] -= alpha * dw[j]`", "`sum += e[i] * e[i]`",
         "`z[i] = (x[i] - mean) / sigma`"},
        'b',
        "Only there does a step need the result of the one before. The "
        "others have no chain, so their steps overlap already."},
       {"A kernel is right for n = 64 and 1,024, and wrong for n = 1,000 on "
        "some CPUs. Where do you look first?",
        {"The tail", "The dispatch", "The rounding"},
        'a',
        "Four accumulators take 8, 16 or 32 elements a round, depending on "
        "the lanes. Only 8 divides 1,000, so only the wider CPUs reach the "
        "tail."}});
  const std::vector<std::string> targets = simd_targets();
  lesson.try_this(
      "run `./learn 15 --simd {}`. Before you look, predict how many "
      "accumulators will be enough.",
      simd_target() == targets.front() ? targets[targets.size() / 2]
                                       : targets.front());
  lesson.exercises({"simd_dot", "simd_tail", "accumulators"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(15);
  return lesson.run(argc, argv, [&] {
    lesson.opening("How can SIMD gain more than it has lanes?");
    const Matrix numbers = numpy_vectors(length);
    why_the_loop_stays_scalar(lesson);
    the_chain(lesson);
    const Ladder ladder = climb(lesson, numbers);
    latency_or_throughput(lesson, ladder);
    why_four(lesson, ladder);
    tails(lesson, numbers);
    every_target(lesson, numbers);
    the_scaffolding(lesson);
    a_kernel_of_your_own(lesson);
    wrap_up(lesson);
  });
}
