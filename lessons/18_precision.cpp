// Lesson 18: what rounding does to long sums, and what it costs to stop it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/machine.hpp"
#include "lanefit/plain.hpp"
#include "variants/precision.hpp"
#include "variants/variance.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;
using variants::Floats;

// A number with more digits than one double can hold.
struct Exact {
  double whole = 0.0;
  double fraction = 0.0;

  double rounded() const { return whole + fraction; }
  double error_of(double answer) const { return (answer - whole) - fraction; }
  double relative_error_of(double answer) const {
    return std::abs(error_of(answer)) / rounded();
  }
};

Exact exact_dot(Values a, Values b) {
  // [exact]
  using Wide = __uint128_t;  // an integer of 128 bits
  const auto integer = [](double v) { return std::uint64_t(v * 0x1p53); };
  const Wide last_53_bits = (Wide{1} << 53) - 1;
  Wide high = 0, low = 0;  // in units of 2⁻⁵³ and of 2⁻¹⁰⁶
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Wide product = Wide{integer(a[i])} * integer(b[i]);
    high += product >> 53;
    low += product & last_53_bits;
  }
  // [/exact]
  high += low >> 53;
  // The fraction is good to 2⁻⁵³, far finer than any error measured here.
  return {static_cast<double>(high >> 53),
          static_cast<double>(high & last_53_bits) * 0x1p-53 +
              static_cast<double>(low & last_53_bits) * 0x1p-106};
}

// Lesson 04's vectors, as doubles and rounded to floats.
struct Numbers {
  explicit Numbers(std::size_t size)
      : storage(numpy_vectors(size)),
        a(storage.row(0)),
        b(storage.row(1)),
        float_a(a.begin(), a.end()),
        float_b(b.begin(), b.end()),
        exact(exact_dot(a, b)) {}

  bool as_in_lesson_04() const { return a.size() == ten_million; }

  Matrix storage;
  Values a, b;
  std::vector<float> float_a, float_b;
  Exact exact;
};

template <class Number>
Number gap_above(Number value) {
  return std::nextafter(value, std::numeric_limits<Number>::max()) - value;
}

// How many leading digits are right. A double has about 16 to offer.
double digits(double relative_error) {
  return relative_error >= 1 ? 0.0
                             : std::min(-std::log10(relative_error), 16.0);
}

// The times of jobs on one thread, so that the methods alone differ.
std::vector<Timing> time_alone(const std::vector<Timed>& jobs) {
  const Progress waiting("timing each method");
  const int cores = threads();
  set_threads(1);
  std::vector<Timing> times = time_each(jobs, {.min_samples = 5});
  set_threads(cores);
  return times;
}

void order_matters(Lesson& lesson) {
  lesson.section("Every addition rounds");
  // [order]
  const double left_first = (0.1 + 0.2) + 0.3;
  const double right_first = 0.1 + (0.2 + 0.3);
  // [/order]
  lesson.say(
      "A `double` keeps {} binary digits, about 16 decimal ones, and a "
      "`float` keeps {}, about 7. Each result is rounded to fit, so the "
      "order of a sum matters:",
      std::numeric_limits<double>::digits,
      std::numeric_limits<float>::digits);
  lesson.show("order");
  lesson.check_that(
      fmt::format("they differ: {} and {}", left_first, right_first),
      left_first != right_first);
  lesson.say(
      "Lanes, accumulators and threads all reorder a sum. To see whether "
      "that does harm, we need an answer with no rounding in it.");
}

void the_exact_answer(Lesson& lesson, const Numbers& numbers) {
  const Values a = numbers.a, b = numbers.b;
  const Exact& exact = numbers.exact;
  lesson.section("The exact answer");
  lesson.say(
      "Take lesson 04's dot product, with {} elements. Each of its random "
      "numbers is a whole number divided by 2⁵³, and integers add without "
      "rounding. A product has 106 bits, and millions of those would "
      "overflow 128. So we sum their upper and lower halves separately:",
      format_integer(static_cast<double>(a.size())));
  lesson.show("exact");
  lesson.check("the double nearest to a·b", exact.rounded(),
               "2501072.5816813158", numbers.as_in_lesson_04());

  const double gap = gap_above(exact.rounded());
  Table table{{"order of the sum", "result", "error in ulps"}};
  const auto add = [&](const std::string& order, double answer) {
    table.rows.push_back(
        {order, fmt::format("{:.10f}", answer),
         fmt::format("{:.1f}", exact.error_of(answer) / gap)});
    return std::abs(exact.error_of(answer));
  };
  const double loop_error = add("loop, forwards", plain::dot(a, b));
  add("loop, backwards",
      std::inner_product(a.rbegin(), a.rend(), b.rbegin(), 0.0));
  const double on_all_threads = dot(a, b);
  const double simd_error =
      add(fmt::format("`dot` on {}", simd_target()), on_all_threads);
  lesson.say(
      "The doubles there are {:.1e} apart. That gap is one **ulp**, a unit "
      "in the last place, and no double can promise to be closer than half "
      "of it.",
      gap);
  lesson.table(table);
  lesson.say(
      "{} A loop rounds every addition at the size of the whole sum. `dot` "
      "keeps many small sums, one for each lane, accumulator and block, and "
      "small sums make small errors.",
      simd_error < loop_error
          ? "The fast kernel is closer than the plain loop."
          : "Here the plain loop is as close, but on long sums it seldom "
            "is.");

  const int cores = threads();
  set_threads(1);
  const double on_one_thread = dot(a, b);
  set_threads(cores);
  if (cores > 1) {
    lesson.say(
        "The blocks depend on the length alone and are added in a fixed "
        "order, so threads cannot change the result. Another SIMD target "
        "can.");
    lesson.check_that(
        fmt::format("1 and {} threads agree in every bit", cores),
        on_one_thread == on_all_threads);
  }
}

void floats_fall_short(Lesson& lesson, const Numbers& numbers) {
  lesson.section("Half the bytes");
  lesson.say(
      "A long dot product waits for memory, and floats are half the size of "
      "doubles. So round a and b to floats, and run the obvious loop:");
  lesson.show("variant-float-loop");
  const Guess guess = lesson.guess(
      "Each float is good to 7 digits: an error of one part in 10⁷. How many "
      "digits of the sum will be right?",
      "digits");
  const double answer =
      variants::dot_float_loop(numbers.float_a, numbers.float_b);
  const double error = numbers.exact.relative_error_of(answer);
  lesson.reveal(guess, digits(error));
  lesson.check(fmt::format("the float loop, {:.2g}% off", 100 * error),
               answer, "2472005", numbers.as_in_lesson_04());

  const double gap = gap_above(static_cast<float>(answer));
  std::size_t small = 0;
  for (std::size_t i = 0; i < numbers.a.size(); ++i) {
    small += numbers.a[i] * numbers.b[i] < gap / 2 ? 1 : 0;
  }
  const double small_share =
      static_cast<double>(small) / static_cast<double>(numbers.a.size());
  lesson.say(
      "By the end the sum is near {}, where floats are {:.3g} apart. Every "
      "product is in effect rounded to a multiple of that, and one below "
      "{:.3g} adds nothing at all. {:.2g}% of these products are that small. "
      "{}",
      format_integer(answer), gap, gap / 2, 100 * small_share,
      small_share > 0.01 ? "Small products are commoner than large ones, so "
                           "more are rounded down than up, and the errors "
                           "pile up instead of cancelling."
                         : "A sum this short comes to little harm, but the "
                           "grid grows coarser as the sum grows.");
}

void three_cures(Lesson& lesson) {
  lesson.section("Three cures");
  lesson.say(
      "The fault is in the running sum, not in the stored numbers. The first "
      "cure comes free with SIMD: many lanes, so that each sum stays small. "
      "The second is a **compensated sum**, due to Kahan. It works out what "
      "each addition lost, and adds that to the next term:");
  lesson.show("variant-kahan");
  lesson.say(
      "In algebra `compensation` is always zero. That is why this project "
      "never compiles with `-ffast-math`, which lets the compiler believe "
      "the algebra and delete the cure.");
  lesson.say(
      "The third is the library's `dot_f32`: **store floats, add doubles**. "
      "It is the same kernel as `dot`, with another way to load. `Rebind` "
      "asks for the same number of lanes in floats, and `PromoteTo` turns "
      "them into doubles:");
  lesson.show("load-doubles");
}

void draw_digits(Lesson& lesson, const Numbers& numbers) {
  Plot plot{.title = "Correct digits of a float dot product",
            .x = {.label = "elements", .scale = Scale::log},
            .y = {.label = "digits", .min = 0}};
  for (const auto& rung : variants::float_variants) {
    plot.series.push_back({.label = rung.name});
  }
  for (std::size_t size = numbers.a.size(); size >= 100; size /= 4) {
    const Exact exact = exact_dot(numbers.a.first(size), numbers.b);
    const Floats a = Floats(numbers.float_a).first(size);
    const Floats b = Floats(numbers.float_b).first(size);
    for (std::size_t k = 0; k < plot.series.size(); ++k) {
      const double answer = variants::float_variants[k].dot(a, b);
      plot.series[k].x.push_back(static_cast<double>(size));
      plot.series[k].y.push_back(digits(exact.relative_error_of(answer)));
    }
  }
  lesson.figure(plot);
}

void what_accuracy_costs(Lesson& lesson, const Numbers& numbers) {
  lesson.section("What accuracy costs");
  lesson.say(
      "Doubles can be compensated too. The error of a sum or of a product is "
      "itself a double, and can be computed exactly. For a sum:");
  lesson.show("two-sum");
  lesson.say(
      "`two_product` does the same for a product. A second vector collects "
      "all those errors, which is like working with 32 digits. "
      "`least_squares` polishes its answer this way.");
  lesson.show("variant-compensated");

  struct Method {
    std::string stores;
    std::string name;
    std::function<double()> answer;
  };
  std::vector<Method> methods;
  methods.reserve(variants::float_variants.size() + 2);
  for (const auto& rung : variants::float_variants) {
    methods.push_back(
        {"floats", rung.dot == dot_f32 ? "library, `dot_f32`" : rung.name,
         [&] { return rung.dot(numbers.float_a, numbers.float_b); }});
  }
  const Values a = numbers.a, b = numbers.b;
  methods.push_back({"doubles", "library, `dot`", [=] { return dot(a, b); }});
  methods.push_back({"doubles", "compensated",
                     [=] { return variants::dot_compensated(a, b); }});
  enum : std::size_t { loop, lanes, kahan, widened, doubles, compensated };

  const Guess guess = lesson.guess(
      "That is 10 operations or more for each multiply-add. How many times "
      "as long as `dot` will it take?");
  std::vector<Timed> jobs;
  jobs.reserve(methods.size());
  for (const Method& method : methods) {
    jobs.emplace_back(method.answer);
  }
  const std::vector<Timing> times = time_alone(jobs);
  const double price = speedup(times[doubles], times[compensated]);
  if (check_conclusive(lesson, times[compensated], times[doubles])) {
    lesson.reveal(guess, price);
  }

  Table table{{"stores", "method", "result", "digits", "one thread"}};
  for (std::size_t k = 0; k < methods.size(); ++k) {
    const double answer = methods[k].answer();
    table.rows.push_back(
        {methods[k].stores, methods[k].name, fmt::format("{:.4f}", answer),
         fmt::format("{:.1f}",
                     digits(numbers.exact.relative_error_of(answer))),
         format_timing(times[k])});
  }
  lesson.table(table);
  lesson.check("`dot_f32`", methods[widened].answer(), "2501072.5818",
               numbers.as_in_lesson_04());
  lesson.check_that("the compensated sum is the nearest double",
                    methods[compensated].answer() == numbers.exact.rounded());
  if (!is_any_busy(times)) {
    lesson.say(
        "The compensated sum is {} `dot`. {}",
        describe_speed(times[compensated], times[doubles]),
        explain_verdict(
            compare(times[compensated], times[doubles], 0.5), Verdict::slower,
            "Here the extra arithmetic is more than the wait for the "
            "numbers can hide.",
            "Extra arithmetic is cheap while the core is waiting for "
            "the numbers anyway."));
    lesson.say(
        "Kahan's loop, where each step waits for a chain of four additions, "
        "is {} the float loop. `dot_f32` is {} `dot`, on half the bytes.",
        describe_speed(times[kahan], times[loop]),
        describe_speed(times[widened], times[doubles]));
  }
  lesson.say(
      "The only real error of `dot_f32` is the one made in storing the "
      "inputs, "
      "and those errors mostly cancel. Here is how each float method fares "
      "as "
      "the sum grows:");
  draw_digits(lesson, numbers);
}

// Whole numbers from 0 to 999, and their variance from exact integer sums.
struct Readings {
  explicit Readings(Values uniform) {
    std::int64_t sum = 0, squares = 0;
    for (const double u : uniform) {
      const auto reading = static_cast<std::int64_t>(1000 * u);
      values.push_back(static_cast<double>(reading));
      sum += reading;
      squares += reading * reading;
    }
    const std::int64_t m = std::ssize(values);
    variance = static_cast<double>(m * squares - sum * sum) /
               static_cast<double>(m * m);
  }

  std::vector<double> plus(double offset) const {
    std::vector<double> moved = values;
    for (double& value : moved) {
      value += offset;
    }
    return moved;
  }
  double digits_of(double answer) const {
    return digits(std::abs(answer - variance) / variance);
  }

  std::vector<double> values;
  double variance = 0.0;
};

void three_variances(Lesson& lesson) {
  lesson.section("Subtraction: three ways to a variance");
  lesson.say(
      "Lesson 10's z-score needs each feature's variance, σ². Its definition "
      "takes two passes, one for the mean μ and one for the distances. A "
      "little algebra gives a second formula that needs only one, and after "
      "lesson 17 that is tempting:");
  lesson.formula(
      "σ² = mean((x − μ)²) = mean(x²) − μ²",
      R"(\sigma^2 = \text{mean}((x - \mu)^2) = \text{mean}(x^2) - \mu^2)");
  lesson.say("The definition, in two passes:");
  lesson.show("variant-variance-two-passes");
  lesson.say("And the second formula, in one:");
  lesson.show("variant-variance-one-pass");
  lesson.say(
      "A variance does not change when every value moves by the same amount. "
      "So a third way **shifts** the values by a guess at the mean, and then "
      "takes one pass:");
  lesson.show("variant-variance-shifted");
}

void far_from_zero(Lesson& lesson, const Numbers& numbers) {
  const Readings readings(
      numbers.a.first(std::min<std::size_t>(numbers.a.size(), 100'000)));
  constexpr double clock = 1.8e12;
  lesson.section("A feature far from zero");
  lesson.say(
      "Take {} events within one second, timed in whole milliseconds. "
      "Counted from the start of that second, their variance is {:.4f}. But "
      "a computer's clock counts from 1970, which adds about {:g} to each.",
      format_integer(static_cast<double>(readings.values.size())),
      readings.variance, clock);
  const Guess guess = lesson.guess(
      "In doubles, how many digits will the one-pass formula get right?",
      "digits");
  const std::vector<double> stamps = readings.plus(clock);
  lesson.reveal(
      guess, readings.digits_of(variants::compute_variance_one_pass(stamps)));

  Table table{{"formula", "variance", "digits"}};
  Plot plot{.title = "Correct digits of the variance",
            .x = {.label = "added to every value", .scale = Scale::log},
            .y = {.label = "digits", .min = 0}};
  for (const auto& rung : variants::variance_variants) {
    const double answer = rung.variance(stamps);
    table.rows.push_back({rung.name, fmt::format("{:.4f}", answer),
                          fmt::format("{:.1f}", readings.digits_of(answer))});
    Series series{.label = rung.name};
    for (int power = 0; power <= 15; ++power) {
      const double offset = std::pow(10.0, power);
      series.x.push_back(offset);
      series.y.push_back(
          readings.digits_of(rung.variance(readings.plus(offset))));
    }
    plot.series.push_back(series);
  }
  lesson.table(table);
  lesson.say(
      "mean(x²) and μ² are both about {:.1e}, where doubles are {} apart. "
      "The answer was to be their difference, and it is smaller than that "
      "gap. Subtracting nearly equal numbers removes the digits that were "
      "right and leaves the rounding. This is **cancellation**.",
      clock * clock, format_integer(gap_above(clock * clock)));
  lesson.figure(plot);
  lesson.say(
      "One pass falls first: each further zero on the offset cancels two "
      "more digits, and rounding in its long sums takes others. Two passes "
      "hold out until the sum behind μ is itself badly rounded. Shifting "
      "subtracts first, while the numbers are still exact. The library's "
      "`summarize` shifts too, and goes round again if its guess proves to "
      "be far from the mean.");
  lesson.check_that("`summarize` keeps 12 digits or more at every offset",
                    *std::min_element(plot.series.back().y.begin(),
                                      plot.series.back().y.end()) >= 12);
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Order changes a sum. Compare results with a tolerance, and remember "
       "that the plain loop is not the truth.",
       "Many small sums round less than one large one, so SIMD tends to help "
       "accuracy as well as speed.",
       "Store floats to save memory, but add in doubles.",
       "Subtract the offset before you square, not after."});
  lesson.questions(
      {{"A float starts at 0, and you add 1 to it a billion times. Floats "
        "have 24 binary digits. Where does it end?",
        {"At a billion", "Within a millionth of a billion",
         "At 2²⁴, about 17 million"},
        'c',
        "From 2²⁴ on, floats are 2 apart. Adding 1 rounds back to where the "
        "sum was, every time."},
       {"Your SIMD kernel and the plain loop differ in the 14th digit of a "
        "long sum. What do you conclude?",
        {"The kernel has a bug", "The kernel is less accurate",
         "They add in different orders, and either may be closer"},
        'c',
        "Both round. A dropped or repeated element would show far sooner "
        "than the 14th digit."},
       {"A feature has mean 1,000,000 and σ = 1. About how many of 16 digits "
        "can the one-pass variance keep?",
        {"16", "10", "4"},
        'c',
        "It subtracts two numbers near 10¹² to get one near 1, so 12 digits "
        "cancel."}});
  lesson.try_this(
      "run `./learn 18 --size 1e4`. With the numbers in the cache there is "
      "no waiting to hide behind: what does the compensated sum cost now?");
  lesson.exercises({"accumulators", "z_score"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(18);
  std::size_t size = ten_million;
  lesson.options().add_count("--size", size, 1000, 5 * ten_million,
                             "Elements in each vector");
  return lesson.run(argc, argv, [&] {
    lesson.opening("Fast code adds in another order. Is it still right?");
    order_matters(lesson);
    const Numbers numbers = [&] {
      const Progress waiting("drawing random numbers");
      return Numbers(size);
    }();
    the_exact_answer(lesson, numbers);
    floats_fall_short(lesson, numbers);
    three_cures(lesson);
    what_accuracy_costs(lesson, numbers);
    three_variances(lesson);
    far_from_zero(lesson, numbers);
    wrap_up(lesson);
  });
}
