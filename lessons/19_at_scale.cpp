// Lesson 19: four ways to fit, raced to the same accuracy on tall and on wide
// data, and what each idea of the course has bought.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/lanefit.hpp"
#include "lanefit/plain.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

// Two goals for the gap: the share of the avoidable cost that is left.
constexpr double rough = 1e-4;
constexpr double fine = 1e-10;

std::string whole(std::size_t count) {
  return format_integer(static_cast<double>(count));
}

struct Data {
  Matrix x;
  std::vector<double> y;
};

// Features of mean 0 and variance 1, any two of which have the given
// correlation. y follows a linear model, plus noise.
Data generate(std::size_t m, std::size_t n, double correlation) {
  const Progress waiting("generating data");
  std::mt19937 engine(1);
  const auto draw = [&] {
    return (numpy_uniform(engine) - 0.5) * std::sqrt(12.0);
  };
  std::vector<double> w(n);
  for (double& weight : w) {
    weight = draw() / std::sqrt(static_cast<double>(n));
  }
  Data data{Matrix(m, n), std::vector<double>(m)};
  const double own_share = std::sqrt(1 - correlation);
  for (std::size_t i = 0; i < m; ++i) {
    const double shared = std::sqrt(correlation) * draw();
    for (double& value : data.x.row(i)) {
      value = shared + own_share * draw();
    }
    data.y[i] = plain::dot(w, data.x.row(i)) + 0.3 * draw();
  }
  return data;
}

std::string shape_of(MatrixView x) {
  return fmt::format(
      "{} rows of {} features ({})", whole(x.rows), whole(x.cols),
      format_bytes(static_cast<double>(x.values().size_bytes())));
}

// The gap before the first pass and after each.
std::vector<double> gaps_of(const Descent& descent, double least_cost) {
  std::vector<double> gaps{1.0};
  for (const double cost : descent.costs) {
    gaps.push_back((cost - least_cost) / (descent.initial_cost - least_cost));
  }
  return gaps;
}

std::optional<std::size_t> passes_to(double goal,
                                     const std::vector<double>& gaps) {
  for (std::size_t passes = 0; passes < gaps.size(); ++passes) {
    if (gaps[passes] <= goal) return passes;
  }
  return std::nullopt;
}

using Run = std::function<Descent(double alpha, std::size_t passes)>;

struct Method {
  std::string name;
  Run run;
  std::size_t most_passes = 0;
  double alpha = 0.0;
  std::vector<double> gaps;
};

std::vector<Method> descents_on(const Data& data, std::size_t most_steps,
                                std::size_t most_epochs) {
  const MatrixView x = data.x;
  const Values y = data.y;
  // [methods]
  const auto batch = [=](double alpha, std::size_t passes) {
    return descend(x, y,
                   {.alpha = alpha,
                    .iterations = passes,
                    .method = DescentMethod::streaming});
  };
  const auto in_batches_of = [=](std::size_t size) {
    return [=](double alpha, std::size_t passes) {
      return descend_stochastic(
          x, y, {.alpha = alpha, .batch_size = size, .epochs = passes});
    };
  };
  // [/methods]
  return {{"batch", batch, most_steps},
          {"mini-batch", in_batches_of(32), most_epochs},
          {"stochastic", in_batches_of(1), most_epochs}};
}

// Halves alpha from 1 for as long as a short trial diverges or improves.
double best_rate(const Run& run) {
  std::optional<double> lowest;
  double alpha = 1.0;
  for (; alpha > 1e-9; alpha /= 2) {
    const Descent trial = run(alpha, 3);
    if (trial.outcome == Outcome::diverged) continue;
    if (lowest && trial.final_cost >= *lowest) break;
    lowest = trial.final_cost;
  }
  return 2 * alpha;
}

struct Finish {
  std::string name;
  std::size_t passes = 0;      // 0 for the direct solver
  std::optional<Timing> time;  // none if it never reached the goal
};

struct Race {
  std::vector<Method> methods;
  std::vector<Finish> to_rough, to_fine;  // the methods, then the solver
  std::vector<Timing> times;              // all that were taken
};

// Runs each descent once to learn how many passes each goal takes, and then
// times runs of just that length. A seeded run repeats itself exactly.
Race race(const Data& data, std::size_t most_steps, std::size_t most_epochs) {
  const Progress waiting("racing the four methods");
  const auto solve = [&] { return least_squares(data.x, data.y).model; };
  const double least_cost = cost(data.x, data.y, solve());
  Race race{descents_on(data, most_steps, most_epochs)};
  for (Method& method : race.methods) {
    method.alpha = best_rate(method.run);
    method.gaps =
        gaps_of(method.run(method.alpha, method.most_passes), least_cost);
  }

  std::vector<Timed> jobs{solve};
  for (const double goal : {rough, fine}) {
    for (const Method& method : race.methods) {
      if (const auto passes = passes_to(goal, method.gaps)) {
        jobs.emplace_back([&, passes = *passes] {
          return method.run(method.alpha, passes);
        });
      }
    }
  }
  race.times = time_each(jobs, {.seconds = 0.1});

  auto next_time = race.times.begin() + 1;
  for (const double goal : {rough, fine}) {
    auto& finishes = goal == rough ? race.to_rough : race.to_fine;
    for (const Method& method : race.methods) {
      const auto passes = passes_to(goal, method.gaps);
      finishes.push_back({method.name, passes.value_or(method.most_passes)});
      if (passes) finishes.back().time = *next_time++;
    }
    finishes.push_back({"direct", 0, race.times.front()});
  }
  return race;
}

// The places of those that finished, quickest first.
std::vector<std::size_t> ranking(const std::vector<Finish>& finishes) {
  std::vector<std::size_t> places;
  for (std::size_t k = 0; k < finishes.size(); ++k) {
    if (finishes[k].time) places.push_back(k);
  }
  std::sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) {
    return finishes[a].time->seconds < finishes[b].time->seconds;
  });
  return places;
}

std::string verdict_on(const std::vector<Finish>& finishes) {
  const std::vector<std::size_t> places = ranking(finishes);
  const Finish& first = finishes[places[0]];
  if (places.size() == 1) return fmt::format("only {} arrives", first.name);
  const Finish& second = finishes[places[1]];
  std::string level;
  for (std::size_t k = 1; k < places.size(); ++k) {
    const Finish& other = finishes[places[k]];
    if (compare(*first.time, *other.time) == Verdict::no_difference)
      level += " and " + other.name;
  }
  if (!level.empty()) {
    return first.name + level + " share the lead, within the noise";
  }
  if (!is_conclusive(compare(*first.time, *second.time)))
    return "the times varied too much to name a winner";
  return fmt::format("**{}** wins, {} {}", first.name,
                     describe_speed(*first.time, *second.time), second.name);
}

Guess guess_the_winner(Lesson& lesson) {
  return lesson.guess_among("Which method will be first to the fine goal?",
                            {"Batch", "Mini-batch", "Stochastic", "Direct"});
}

void report(Lesson& lesson, const Guess& guess, const Race& race) {
  const std::vector<std::size_t> order = ranking(race.to_fine);
  if (check_not_busy(lesson, race.times) &&
      (order.size() == 1 ||
       check_conclusive(lesson, *race.to_fine[order[0]].time,
                        *race.to_fine[order[1]].time))) {
    lesson.reveal_choice(guess, order.front());
  }
  const auto passes = [](const Finish& finish) {
    if (finish.passes == 0) return std::string();
    return (finish.time ? "" : "over ") + whole(finish.passes);
  };
  const auto time = [](const Finish& finish) {
    return finish.time ? format_timing(*finish.time) : "gave up";
  };
  Table table{
      {"method", "α", "rough: passes", "time", "fine: passes", "time"}};
  Plot plot{.title = "The gap after each pass over X",
            .x = {.label = "passes", .scale = Scale::log},
            .y = {.label = "gap",
                  .scale = Scale::log,
                  .min = fine / 100,
                  .max = 10,
                  .marks = {{"rough", rough}, {"fine", fine}}}};
  for (std::size_t k = 0; k < race.to_fine.size(); ++k) {
    std::string alpha;
    if (k < race.methods.size()) {
      alpha = "1/" + format_integer(1 / race.methods[k].alpha);
      plot.series.push_back(
          {.label = race.methods[k].name, .y = race.methods[k].gaps});
    }
    table.rows.push_back({race.to_fine[k].name, alpha,
                          passes(race.to_rough[k]), time(race.to_rough[k]),
                          passes(race.to_fine[k]), time(race.to_fine[k])});
  }
  lesson.table(table);
  if (!is_any_busy(race.times)) {
    lesson.say("To the rough goal, {}. To the fine goal, {}.",
               verdict_on(race.to_rough), verdict_on(race.to_fine));
  }
  lesson.figure(plot);
}

void four_methods(Lesson& lesson) {
  lesson.section("Four ways to fit");
  lesson.say(
      "The descent that you know is **batch** descent: it reads every row "
      "before it takes one step. Yet a few rows picked at random already "
      "point roughly downhill. **Mini-batch** descent shuffles the rows and "
      "steps after each small batch of them, here 32. **Stochastic** descent "
      "steps after every row.");
  lesson.formula(
      "w ← w − α/(1 + decay·t) · the batch's mean of e⁽ⁱ⁾x⁽ⁱ⁾",
      R"(w \leftarrow w - \frac{\alpha}{1 + \text{decay} \cdot t} \cdot )"
      R"(\text{the batch’s mean of } e^{(i)} x^{(i)})");
  lesson.say(
      "Such steps are noisy, so the rate shrinks with the step count t, or w "
      "would jitter for ever. We use a decay of {}. One pass over all the "
      "rows is an **epoch**. In the code, `epoch.order` lists the shuffled "
      "rows, and each is prefetched shortly before its turn:",
      StochasticOptions().decay);
  lesson.show("stochastic-epoch");
  lesson.say(
      "Here are the three descents, each told how many passes to make:");
  lesson.show("methods");
  lesson.say(
      "The fourth way is the **direct** solver of lesson 09, "
      "`least_squares`. Steps of such different kinds cannot be compared, so "
      "race them to the same accuracy. The **gap** is the share of the "
      "avoidable cost that is left:");
  lesson.formula("gap = (J − Jmin) / (J at the start − Jmin)",
                 R"(\text{gap} = \frac{J - J_{\min}})"
                 R"({J \text{ at the start} - J_{\min}})");
  lesson.say(
      "A gap of {:g} is our **rough** goal, and {:g} our **fine** one. Each "
      "descent gets the best α of 1, 1/2, 1/4 … in a short trial. That "
      "search is not timed, which flatters them: the solver needs none.",
      rough, fine);
}

// Returns how batch descent fared on the way to the fine goal.
Method tall_data(Lesson& lesson, const Data& data) {
  lesson.section("Tall data");
  lesson.say(
      "First, {}. They are generated, already scaled, and correlated with "
      "one another, as real features tend to be. Batch descent and the "
      "solver may use {} thread{}. The other two use one, since each small "
      "step needs the one before.",
      shape_of(data.x), threads(), threads() > 1 ? "s" : "");
  const Guess guess = guess_the_winner(lesson);
  const Race result = race(data, 250, 16);
  report(lesson, guess, result);
  lesson.say(
      "One epoch takes stochastic descent to a gap of {:.1e}, while one pass "
      "leaves batch descent at {:.2g}. But the rows disagree about the best "
      "w, and that noise dies away only slowly. Batch descent has no noise: "
      "once under way, each pass divides its gap by about the same factor. "
      "That looks like a plunge only because the axis of passes is "
      "logarithmic too.",
      result.methods.back().gaps.at(1), result.methods.front().gaps.at(1));
  lesson.say(
      "Passes are not equal, though. A shuffled one jumps about in memory, "
      "where a batch pass streams through lesson 17's kernel. And the "
      "solver's mn² operations are few when n is small: only {} for each of "
      "the mn numbers in X, which it reads just once or twice.",
      data.x.cols());
  return result.methods.front();
}

void wide_data(Lesson& lesson) {
  const Data data =
      minimal_timing() ? generate(20, 500, 0.5) : generate(100, 5000, 0.5);
  lesson.section("Wide data");
  lesson.say(
      "Now {}. With more weights than rows, many models fit every row "
      "exactly, and Jmin is 0. The solver picks the one with the smallest "
      "weights. Those are a weighted sum of the m rows, so it has only m "
      "unknowns to find, from the m×m matrix XXᵀ in place of the n×n XᵀX. "
      "That takes about m²n operations.",
      shape_of(data.x));
  const Guess guess = guess_the_winner(lesson);
  const Race result = race(data, 2000, 600);
  report(lesson, guess, result);
  lesson.say(
      "This time the noise dies away by itself. At a perfect fit every row's "
      "error is zero, so the rows have nothing left to disagree about.");
  lesson.say(
      "Batch descent is in lesson 10's narrow valley. What the features have "
      "in common makes one direction very steep, and that one limits α for "
      "all the rest.");
  lesson.say(
      "The solver's cost is set by the shorter side of X, here {}. Width "
      "alone is no reason to descend.",
      data.x.rows());
}

// The multiply-adds that one core does in a second, on data in L1.
double best_pace() {
  const Matrix small = numpy_vectors(1000);
  return static_cast<double>(small.cols()) /
         time_one([&] { return dot(small.row(0), small.row(1)); }).seconds;
}

void a_million_features(Lesson& lesson) {
  constexpr std::size_t m = 40, held_out = 16, steps = 6;
  const std::size_t n = minimal_timing() ? 20'000 : 1'000'000;
  const Data data = generate(m + held_out, n, 0.0);
  const MatrixView x = data.x.view().slice(0, m);
  const Values y = Values(data.y).first(m);
  const auto features = static_cast<double>(n);

  lesson.section(fmt::format("{} features", whole(n)));
  lesson.say(
      "Descent needs only X and a few vectors of n. Here are {}. Such long "
      "random rows are almost at right angles, and each has x·x ≈ n. A step "
      "therefore cuts each row's error by a share of about α·n/m, and α = "
      "m/n removes nearly all of it.",
      shape_of(x));
  // [million]
  const DescentOptions options{.alpha = m / features, .iterations = steps};
  const Descent descent = descend(x, y, options);
  // [/million]
  lesson.show("million");
  const std::vector<Timing> times = [&] {
    const Progress waiting("timing descent and the solver");
    return time_each({[&] { return descend(x, y, options); },
                      [&] { return least_squares(x, y).model; }},
                     {.seconds = 0.1});
  }();
  lesson.check_that(
      fmt::format("{} steps take J from {:.3g} to {:.1e}, past the fine goal",
                  steps, descent.initial_cost, descent.final_cost),
      descent.final_cost <= fine * descent.initial_cost);

  const double multiply_adds = std::pow(features, 3) / 6;
  const double days = multiply_adds / best_pace() / (24 * 60 * 60);
  lesson.table(
      {{"method", "memory beyond X", "time"},
       {{"descent, measured",
         format_bytes(features * sizeof(double)) + " for each vector",
         format_timing(times[0])},
        {"`least_squares`, measured", "a copy of X", format_timing(times[1])},
        {"normal equation, estimated",
         format_bytes(features * features * sizeof(double)) + " for XᵀX",
         fmt::format("{:.3g} core-days", days)}}});
  lesson.say(
      "XᵀX has n² entries, and solving with it takes about n³/6 = {:.1e} "
      "multiply-adds. The estimate does those at the pace of `dot` in this "
      "CPU's L1. It would all be in vain, too: with fewer rows than "
      "features, XᵀX has no inverse. `least_squares` uses XXᵀ, and pays m²n. "
      "Descent can compete here because these rows need so few steps. And "
      "when "
      "m and n are both large, only step-by-step methods are left.",
      multiply_adds);

  const auto cost_on_new_rows = [&](const Model& model) {
    return cost(data.x.view().slice(m, held_out),
                Values(data.y).last(held_out), model);
  };
  lesson.aside(
      "fitting is not learning. On {} rows that it has not seen, this model "
      "has J = {:.2f}, and all-zero weights have {:.2f}. {} rows cannot pin "
      "down {} weights.",
      held_out, cost_on_new_rows(descent.model),
      cost_on_new_rows({.w = std::vector<double>(n)}), m, whole(n));
}

// Batch descent to the fine goal, at the best rate that never changes.
DescentOptions plan_descent(MatrixView x, Values y) {
  const Curvature bowl = curvature(x, y);
  DescentOptions options{
      .alpha = 2 / (bowl.eigenvalues.front() + bowl.eigenvalues.back()),
      .iterations = 20'000,
      .method = DescentMethod::reduced};
  const auto gaps = gaps_of(descend(x, y, options), bowl.minimum_cost);
  options.iterations = passes_to(fine, gaps).value_or(options.iterations);
  return options;
}

struct Stage {
  std::string name;
  Timing time;
};

void draw_stages(Lesson& lesson, const std::vector<Stage>& stages) {
  BarChart chart{.title = "Time to the fine goal", .scale = Scale::log};
  std::vector<std::string> gains;
  for (std::size_t k = 0; k < stages.size(); ++k) {
    const Timing& time = stages[k].time;
    chart.bars.push_back({stages[k].name, time.seconds,
                          (k == 0 ? "about " : "") + format_timing(time)});
    if (k == 0) continue;
    gains.push_back(fmt::format("**{}**: {} the bar above.", stages[k].name,
                                describe_speed(time, stages[k - 1].time)));
  }
  lesson.figure(chart);
  lesson.bullets(gains);
}

void what_each_bought(Lesson& lesson, Data tall, const Method& raced) {
  // Feature j gets the spread j + 1, as if each had a unit of its own.
  for (std::size_t i = 0; i < tall.x.rows(); ++i) {
    for (std::size_t j = 0; j < tall.x.cols(); ++j) {
      tall.x(i, j) *= static_cast<double>(j + 1);
    }
  }
  const auto z_score = [&] {
    return Scaler::fit(tall.x, Scaling::z_score).apply(tall.x);
  };
  const Matrix x = z_score();
  const Values y = tall.y;
  const DescentOptions unscaled = plan_descent(tall.x, y);
  const DescentOptions reduced = plan_descent(x, y);
  DescentOptions streaming = reduced;
  streaming.method = DescentMethod::streaming;

  lesson.section("What each idea bought");
  lesson.say(
      "Back to the tall data, but unscaled: the features' σ runs from 1 to "
      "{}, which is mild for raw data. Start from lesson 08's plain loops, "
      "and add the course's ideas one at a time.",
      x.cols());
  lesson.say(
      "The last is new. J depends on the data only through sums of products "
      "of columns, so the m rows can be **reduced**, once, to the columns' "
      "means and n + 1 rows that give the same J. The steps are the same, "
      "but each reads {} rows in place of {}. `descend` does this by itself "
      "when it pays.",
      x.cols() + 1, whole(x.rows()));
  const Guess guess =
      lesson.guess_among("Which idea will buy the most?",
                         {"Scaling", "SIMD", "Threads", "Reducing the data"});

  const int cores = threads();
  const auto alone = [] { set_threads(1); };
  const auto together = [=] { set_threads(cores); };
  const auto loops = [&] {
    std::vector<double> costs;
    return plain::descend(x, y, reduced.alpha, reduced.iterations, costs);
  };
  const auto times = [&] {
    const Progress waiting("timing each stage");
    return time_each({loops,
                      {[&] { return descend(x, y, streaming); }, alone},
                      {[&] { return descend(x, y, streaming); }, together},
                      {[&] { return descend(x, y, reduced); }, together},
                      {z_score, together}});
  }();
  set_threads(cores);
  if (!check_not_busy(lesson, times) ||
      !check_conclusive(lesson, times[3], times[0]))
    return;

  // A step takes as long on unscaled data. There are only more of them.
  const Timing slowest =
      scale_timing(times[0], static_cast<double>(unscaled.iterations) /
                                 static_cast<double>(reduced.iterations));
  std::vector<Stage> stages{{"plain loops", slowest},
                            {"+ scaling", times[0]},
                            {"+ SIMD", times[1]},
                            {"+ threads", times[2]},
                            {"+ reducing", times[3]}};
  std::vector<double> gains;
  for (std::size_t k = 1; k < stages.size(); ++k) {
    gains.push_back(speedup(stages[k].time, stages[k - 1].time));
  }
  lesson.reveal_choice(
      guess,
      static_cast<std::size_t>(std::max_element(gains.begin(), gains.end()) -
                               gains.begin()));
  if (cores == 1) stages.erase(stages.begin() + 3);
  draw_stages(lesson, stages);

  const double machine = speedup(times[2], times[0]);
  const double mathematics = gains.front() * gains.back();
  lesson.say(
      "Scaling cuts the steps from {} to {}, and itself takes {}, which the "
      "bars leave out. The first bar is that count of steps at the second "
      "bar's pace; the others are measured.",
      whole(unscaled.iterations), whole(reduced.iterations),
      format_timing(times[4]));
  if (const auto passes = passes_to(fine, raced.gaps)) {
    lesson.say(
        "The first race took {} passes on such data, because its α was a "
        "power "
        "of two, {:.3g}. Here the curvature gives the best α, {:.3g}.",
        whole(*passes), raced.alpha, reduced.alpha);
  }
  if (simd_lanes() == 1) {
    lesson.say(
        "{} has one lane, so the SIMD bar shows only the rest of the "
        "kernel's tuning.",
        simd_target());
  }
  if (cores == 1) {
    lesson.say("This run has one thread, so threads have no bar.");
  } else if (is_no_faster(compare(times[2], times[1]))) {
    lesson.say(
        "Threads bought nothing here. They need enough work, idle cores and "
        "bandwidth to spare.");
  } else if (speedup(times[2], times[1]) > 1.1 * cores) {
    lesson.say(
        "Threads gained more than their number. As in lesson 16, each core "
        "brings caches as well as arithmetic.");
  }
  lesson.say(
      "Using the machine well bought {}, and doing less work bought {}. The "
      "gains multiply, so you want both, but {}",
      format_ratio(machine), format_ratio(mathematics),
      mathematics > machine ? "look at the mathematics first."
                            : "here the machine gave more.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Compare methods by their time to the same accuracy, never by the "
       "time of a step.",
       "With few features or few rows, solve directly. With many of both, "
       "descend.",
       "Stochastic steps get close in few passes. While the rows disagree, "
       "their last digits come slowly.",
       "First do less work, then read fewer bytes, then use every lane and "
       "core."});
  lesson.questions(
      {{"You have a billion rows of 10,000 features on disk, and time to "
        "read them once. Which method?",
        {"Batch descent", "Mini-batch descent", "The normal equation"},
        'b',
        "One pass gives batch descent a single step and mini-batches "
        "millions. Forming XᵀX is thousands of passes' worth of arithmetic."},
       {"Stochastic descent with a constant α has stopped improving, a "
        "little above Jmin. What helps?",
        {"More epochs", "A larger α", "A shrinking α, or larger batches"},
        'c',
        "Each row pulls w its own way, and the jitter grows with α. Shorter "
        "steps or averaging more rows calms it."},
       {"You copy every row ten times. What happens to the number of batch "
        "steps that a goal needs?",
        {"It stays the same", "It falls tenfold", "It grows tenfold"},
        'a',
        "J and its gradient are means, so they do not change. Each step only "
        "takes ten times as long, while a stochastic step costs what it "
        "did."}});
  lesson.try_this(
      "run `./learn 19 --size 2000`. Which descents now need more passes to "
      "the rough goal on the tall data, and why does batch descent not? "
      "`./learn bench sgd` races stochastic descent against scikit-learn.");
  lesson.exercises({"descent_step"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(19);
  std::size_t rows = minimal_timing() ? 2000 : 200'000;
  lesson.options().add_count("--size", rows, 1000, 1'000'000,
                             "Rows of the tall data");
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "Which way of fitting is quickest when the data is large?");
    four_methods(lesson);
    Data tall = generate(rows, 16, 0.5);
    const Method batch = tall_data(lesson, tall);
    wide_data(lesson);
    a_million_features(lesson);
    what_each_bought(lesson, std::move(tall), batch);
    wrap_up(lesson);
  });
}
