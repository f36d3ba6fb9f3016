// Lesson 17: the gradient in one pass over X, and which way the lanes run.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/hardware.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/bandwidth.hpp"
#include "lanefit/machine.hpp"
#include "variants/gradient.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;
using variants::gradient_variants;

// Places in a race: the rungs in their order, and then two more.
enum Entry : std::size_t {
  loops,
  two_passes,
  blocks,
  one_row,
  four_rows,
  row_per_lane,
  library,
  only_reading,
  all_threads,
};
static_assert(only_reading == gradient_variants.size());

struct Race {
  MatrixView x;
  Values y;
  Model model;
  std::vector<Timing> times;  // by Entry

  std::string versus(Entry subject, Entry baseline) const {
    return describe_speed(times[subject], times[baseline]);
  }
  Verdict verdict(Entry subject, Entry baseline) const {
    return compare(times[subject], times[baseline]);
  }
};

// The same numbers, cut into rows of n.
Race with_features(const Matrix& numbers, std::size_t n) {
  const std::size_t m = numbers.cols() / n;
  const Values w = numbers.row(1).last(n);
  return {.x = {numbers.data(), m, n},
          .y = numbers.row(1).first(m),
          .model = {.w = {w.begin(), w.end()}, .b = 1.0}};
}

std::string n_of(const Race& race) {
  return "n = " + format_integer(static_cast<double>(race.x.cols));
}

bool fits_in_cache(const Race& race) {
  const auto& caches = hardware().caches;
  return !caches.empty() &&
         race.x.values().size_bytes() < caches.back().bytes;
}

bool every_rung_agrees(const Race& race) {
  const Progress waiting("checking the rungs");
  const Gradient truth = plain::gradient(race.x, race.y, race.model);
  const auto close = [](double a, double b) {
    return std::abs(a - b) <= 1e-9 * std::abs(b);
  };
  return std::all_of(
      gradient_variants.begin() + 1, gradient_variants.end(),
      [&](const auto& rung) {
        const Gradient g = rung.gradient(race.x, race.y, race.model);
        return close(g.cost, truth.cost) && close(g.db, truth.db) &&
               std::equal(g.dw.begin(), g.dw.end(), truth.dw.begin(), close);
      });
}

void run(Race& race) {
  const Progress waiting("timing every rung at " + n_of(race));
  const int cores = threads();
  const auto alone = [] { set_threads(1); };
  std::vector<Timed> jobs;
  jobs.reserve(all_threads + 1);
  for (const auto& rung : gradient_variants) {
    jobs.emplace_back(
        [&] { return rung.gradient(race.x, race.y, race.model); }, alone);
  }
  jobs.emplace_back([&] { return read_once(race.x.values(), race.y); },
                    alone);
  jobs.emplace_back([&] { return gradient(race.x, race.y, race.model); },
                    [=] { set_threads(cores); });
  race.times = time_each(jobs, {.seconds = 0.2, .min_samples = 5});
  set_threads(cores);
}

std::string name_of(Entry entry) {
  if (entry == only_reading) return "only reading";
  return gradient_variants[entry].name;
}

// Returns whether a verdict may be drawn from them.
bool show_times(Lesson& lesson, const Race& narrow, const Race& wide,
                const std::vector<Entry>& entries) {
  Table table{{"one thread", n_of(narrow), n_of(wide)}};
  std::vector<Timing> shown;
  for (const Entry entry : entries) {
    shown.insert(shown.end(), {narrow.times[entry], wide.times[entry]});
    table.rows.push_back({name_of(entry), format_timing(narrow.times[entry]),
                          format_timing(wide.times[entry])});
  }
  lesson.table(table);
  return check_not_busy(lesson, shown);
}

void the_problem(Lesson& lesson, const Race& narrow, const Race& wide) {
  lesson.section("The work in every step");
  lesson.say(
      "Descent spends nearly all of its time on lesson 07's gradient. With "
      "matrices it is two products, `X @ w` and `X.T @ e` in NumPy:");
  lesson.formula("e = Xw + b − y,    dw = Xᵀe / m",
                 R"(e = Xw + b - y, \qquad dw = )"
                 R"(\frac{1}{m} X^\top e)");
  lesson.say(
      "NumPy hands each product to **BLAS**, a standard set of matrix "
      "routines that has been tuned for decades. You will not write a much "
      "better product. But the first call must finish before the second "
      "starts, and each reads all of X. When X outgrows the caches, it makes "
      "the trip from memory twice.");
  lesson.say(
      "This lesson climbs a ladder from that method to the library's kernel. "
      "X is {} of random numbers, cut two ways: into {} rows of {} features, "
      "and into {} rows of {}.",
      format_bytes(static_cast<double>(narrow.x.values().size_bytes())),
      format_integer(static_cast<double>(narrow.x.rows)), narrow.x.cols,
      format_integer(static_cast<double>(wide.x.rows)),
      format_integer(static_cast<double>(wide.x.cols)));
  for (const Race* race : {&narrow, &wide}) {
    lesson.check_that(
        "every rung gives the plain loops' gradient at " + n_of(*race),
        every_rung_agrees(*race));
  }
}

void twice_over(Lesson& lesson, Race& narrow, Race& wide) {
  lesson.section("Two passes: BLAS's method");
  lesson.say(
      "This rung is not BLAS itself, which the lessons do not link. It is "
      "BLAS's method on our own tuned SIMD kernels, so whatever beats it "
      "wins by method:");
  lesson.show("variant-two-passes");
  lesson.say(
      "To judge it, we also time lesson 07's plain loops, and `read_once`, "
      "which reads X and y and does next to nothing with them: lesson 16's "
      "ceiling.");
  const Guess guess = lesson.guess(fmt::format(
      "At {}, how many times as long as only reading will two passes take?",
      n_of(wide)));
  run(narrow);
  run(wide);
  const auto reads = [](const Race& race) {
    return speedup(race.times[only_reading], race.times[two_passes]);
  };
  const bool sound =
      show_times(lesson, narrow, wide, {loops, two_passes, only_reading}) &&
      check_conclusive(lesson, wide.times[two_passes],
                       wide.times[only_reading]);
  if (sound) lesson.reveal(guess, reads(wide));

  const auto traffic = [](const Race& race) {
    const auto n = static_cast<double>(race.x.cols);
    return (2 * n + 5) / (n + 1);
  };
  lesson.say(
      "Count the doubles for each row. Reading moves n + 1: the row and its "
      "y. Two passes move 2n + 5: the row twice, y once, and an error that "
      "is stored twice and fetched twice. If memory alone set the pace, they "
      "would take {} as long at {} and {} at {}.",
      format_ratio(traffic(narrow)), n_of(narrow),
      format_ratio(traffic(wide)), n_of(wide));
  if (!sound) return;
  lesson.say("They took {} and {}.", format_ratio(reads(narrow)),
             format_ratio(reads(wide)));
  if (fits_in_cache(wide)) {
    lesson.say(
        "This X fits in your caches, so neither pass need go to memory, and "
        "the count is only a loose guide.");
  } else if (reads(wide) > 1.25 * traffic(wide) ||
             reads(narrow) > 1.25 * traffic(narrow)) {
    lesson.say(
        "Where the time is well above the count, more than the bytes is "
        "holding this run back: the arithmetic, say, or another program.");
  }
}

void block_the_passes(Lesson& lesson, const Race& narrow, const Race& wide) {
  lesson.section("Two passes, a block at a time");
  lesson.say(
      "An expert with BLAS would not stop there. Xᵀe is a sum over rows, so "
      "you can cut X into blocks of rows that fit in the cache, and make "
      "both "
      "calls on one block before you touch the next. This is **blocking**. X "
      "is still read twice, but only the first read goes to memory:");
  lesson.show("variant-blocks");
  if (show_times(lesson, narrow, wide, {two_passes, blocks, only_reading})) {
    lesson.say(
        "Working in blocks is {} two passes at {}, and {} two passes at {}.",
        narrow.versus(blocks, two_passes), n_of(narrow),
        wide.versus(blocks, two_passes), n_of(wide));
  }
  lesson.say(
      "Memory now stands idle during each block's second pass. This rung is "
      "the one to beat.");
}

void fuse_the_passes(Lesson& lesson, const Race& narrow, const Race& wide) {
  lesson.section("One pass: use each row while you have it");
  lesson.say(
      "Shrink the block to one row. Row i's **share** of Xᵀe needs only row "
      "i's error:");
  lesson.formula("Xᵀe = Σᵢ e⁽ⁱ⁾x⁽ⁱ⁾,    e⁽ⁱ⁾ = w·x⁽ⁱ⁾ + b − y⁽ⁱ⁾",
                 R"(X^\top e = \sum_i e^{(i)} x^{(i)}, \qquad )"
                 R"(e^{(i)} = w \cdot x^{(i)} + b - y^{(i)})");
  lesson.say(
      "So nothing has to wait for the other rows. Find one error, and use it "
      "while its row is still in L1. Merging loops in this way is called "
      "**fusion**. It does the same arithmetic, but never "
      "stores e. Standard BLAS has no routine for it. Lesson 07's plain "
      "loops were fused all along, and this is those loops on SIMD kernels, "
      "one row at a time:");
  lesson.show("variant-one-row");
  if (!show_times(lesson, narrow, wide, {blocks, one_row})) return;
  lesson.say("One row at a time is {} blocks at {}, and {} blocks at {}.",
             wide.versus(one_row, blocks), n_of(wide),
             narrow.versus(one_row, blocks), n_of(narrow));
  if (is_no_faster(wide.verdict(one_row, blocks))) {
    lesson.say(
        "At {}, this rung reads a single stream from memory, and asks for "
        "nothing while it updates dw. The tuned products do better.",
        n_of(wide));
  }
  if (is_no_faster(narrow.verdict(one_row, blocks))) {
    lesson.say(
        "At {}, fusion alone has not helped. This rung starts two loops and "
        "finishes a sum for every row, and a short row is too little work to "
        "pay for that.",
        n_of(narrow));
  } else if (narrow.verdict(one_row, blocks) == Verdict::faster) {
    lesson.say(
        "A short row is little work, though, and this rung starts two loops "
        "and finishes a sum for every one.");
  }
  if (simd_lanes() > narrow.x.cols) {
    lesson.say(
        "And {} features cannot fill your {} lanes, so the whole row is "
        "tail.",
        narrow.x.cols, simd_lanes());
  }
}

void four_at_a_time(Lesson& lesson, const Race& narrow, const Race& wide) {
  lesson.section("Four rows at a time");
  lesson.say(
      "Each row loads all of w, and loads and stores all of dw. Four rows "
      "can share those costs. Take one from each quarter of X, and memory "
      "also has four steady streams to serve, which it does faster than "
      "one:");
  lesson.preformatted(
      "row     0 1 2 | 3 4 5 | 6 7 8 | 9 10 11 | 12 13\n"
      "round   0 1 2 | 0 1 2 | 0 1 2 | 0  1  2 | left over\n");
  lesson.say(
      "A round begins with four dot products. Their sums do not wait for "
      "one another, like lesson 15's accumulators. `reduce_sum` adds up a "
      "vector's lanes:");
  lesson.show("variant-four-dots");
  lesson.say(
      "Adding b − y makes those the errors `e`. Then come the four rows' "
      "shares of dw. `Set` copies one number to every lane:");
  lesson.show("variant-four-contributions");
  if (!show_times(lesson, narrow, wide, {blocks, one_row, four_rows})) return;
  lesson.say("Four rows are {} one row at {}, and {} one row at {}.",
             narrow.versus(four_rows, one_row), n_of(narrow),
             wide.versus(four_rows, one_row), n_of(wide));
}

// The choices of a guess about the lanes stand in the order of Verdict.
// Returns whether the times could settle it.
bool guess_the_direction(Lesson& lesson, const Race& race) {
  const Guess guess = lesson.guess_among(
      fmt::format("At {}, which way should the lanes run?", n_of(race)),
      {"Across examples", "No difference beyond the noise",
       "Across features"});
  if (!check_conclusive(lesson, race.times[row_per_lane],
                        race.times[four_rows]))
    return false;
  lesson.reveal_choice(
      guess, static_cast<std::size_t>(race.verdict(row_per_lane, four_rows)));
  lesson.say("A row per lane ({}) is {} four rows ({}).",
             format_timing(race.times[row_per_lane]),
             race.versus(row_per_lane, four_rows),
             format_timing(race.times[four_rows]));
  return true;
}

void turn_the_lanes(Lesson& lesson, const Race& narrow) {
  lesson.section("Which way should the lanes run?");
  lesson.say(
      "So far a vector has held neighboring features of one row: **lanes "
      "across features**. It could as well hold one feature of neighboring "
      "rows: **lanes across examples**. Here the digits mark what each lane "
      "of a four-lane vector holds:");
  lesson.preformatted(
      "         across features      across examples\n"
      "row 1    [0  1  2  3] ·  ·    [0] ·  ·  ·  ·  ·\n"
      "row 2     ·  ·  ·  ·  ·  ·    [1] ·  ·  ·  ·  ·\n"
      "row 3     ·  ·  ·  ·  ·  ·    [2] ·  ·  ·  ·  ·\n"
      "row 4     ·  ·  ·  ·  ·  ·    [3] ·  ·  ·  ·  ·\n");
  lesson.say(
      "Across features, loading is easy, but every error ends with a slow "
      "sum across the lanes. Across examples, each lane works out an error "
      "of its own and no such sum is needed, but the values must first be "
      "dealt into columns. For four features, `LoadInterleaved4` does that "
      "with a few loads and **shuffles**, which move values between lanes:");
  lesson.show("variant-row-per-lane");
  if (!guess_the_direction(lesson, narrow)) return;
  if (simd_lanes() == 1) {
    lesson.say(
        "{} has one lane, so there is no direction to choose. Any difference "
        "comes from knowing n in advance, which lets w and the sums stay in "
        "registers.",
        simd_target());
  } else if (narrow.verdict(row_per_lane, four_rows) == Verdict::faster) {
    lesson.say(
        "Every lane is busy, and w and all the sums can stay in registers "
        "from the first row to the last.");
  } else {
    lesson.say(
        "The gain grows with the number of lanes, of which {} has {}. In "
        "this run it did not clearly repay the dealing.",
        simd_target(), simd_lanes());
  }
}

void long_rows(Lesson& lesson, const Race& wide) {
  lesson.section("The same question, for long rows");
  lesson.say(
      "At {}, a column's values lie {} apart. The direct way to collect them "
      "is a **gather**, which fetches each lane from its own offset, here "
      "`row_starts`. And a core has 32 vector registers at most, so the n "
      "vectors of sums, `g`, go back to memory:",
      n_of(wide),
      format_bytes(static_cast<double>(wide.x.row(0).size_bytes())));
  lesson.show("variant-gather");
  if (!guess_the_direction(lesson, wide)) return;
  if (simd_lanes() == 1) {
    lesson.say(
        "With one lane a gather is an ordinary load. What differs is that "
        "this rung has one running sum, where four rows have four.");
    return;
  }
  lesson.say(
      "{} Across features there is one sum across the lanes for {} "
      "multiply-adds, so there was next to nothing to save.",
      wide.verdict(row_per_lane, four_rows) == Verdict::slower
          ? "The gathers cost more than they save."
          : "Gathers usually lose here, though not in this run.",
      format_integer(2.0 * static_cast<double>(wide.x.cols)));
}

void draw_ladder(Lesson& lesson, const Race& race) {
  std::vector<Entry> entries{loops,     two_passes,   blocks,  one_row,
                             four_rows, row_per_lane, library, only_reading};
  BarChart chart{.title = fmt::format("Time for a gradient at {}, one thread",
                                      n_of(race))};
  for (const Entry entry : entries) {
    const Timing& timing = race.times[entry];
    chart.bars.push_back(
        {name_of(entry), timing.seconds, format_timing(timing)});
  }
  lesson.figure(chart);
  if (!check_not_busy(lesson, race.times)) return;

  const Verdict against_reading =
      compare(race.times[library], race.times[only_reading], 0.25);
  lesson.say(
      "The library is {} two passes, {} blocks, and {} only reading. {}",
      race.versus(library, two_passes), race.versus(library, blocks),
      race.versus(library, only_reading),
      explain_verdict(
          against_reading, Verdict::slower,
          "So its arithmetic is not all hidden behind the reading.",
          "This run shows little left to gain without reading fewer bytes."));
  if (race.verdict(library, four_rows) == Verdict::slower ||
      race.verdict(library, row_per_lane) == Verdict::slower) {
    lesson.say(
        "A simpler rung beats it here: tuning that pays on one CPU and "
        "target can cost on another.");
  }
  if (threads() > 1) {
    lesson.say("With {} threads it is {} its one-thread run.{}", threads(),
               race.versus(all_threads, library),
               is_no_faster(race.verdict(all_threads, library))
                   ? " Threads help only with enough work, idle cores and "
                     "bandwidth to spare."
                   : "");
  }
}

void the_last_rung(Lesson& lesson, const Race& narrow, const Race& wide) {
  lesson.section("The last rung");
  lesson.say(
      "The library's `gradient`, in `kernels/simd/gradient.cpp`, takes a row "
      "per lane up to n = 4, and four rows at a time beyond that. It adds "
      "three things, and its source draws the first two:");
  lesson.bullets(
      {"No tails. A row's last vector slides back to end with the row, and "
       "the lanes that this repeats are zeroed.",
       "The four rows share the steps of adding across their lanes.",
       "It **prefetches**: it asks for rows a few kilobytes early, so that "
       "memory keeps working while the core does arithmetic."});
  draw_ladder(lesson, narrow);
  draw_ladder(lesson, wide);
  lesson.say(
      "For the race against the real thing, run `./learn bench gradient`. It "
      "times this kernel beside OpenBLAS, whole and in blocks, on the same "
      "numbers. `./learn asm gradient` shows each rung's instructions.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"Two perfect calls can lose to one fused loop, because each call must "
       "read the data afresh. Blocking moves the second read to the cache.",
       "Fusion saves bytes. That saves time only if the arithmetic keeps up.",
       "Run the lanes across examples when rows are short, and across "
       "features when they are long.",
       "Time the reading too. It tells you when to stop tuning."});
  lesson.questions(
      {{"X is 8 GB, and memory delivers 20 GB/s. What is the least time for "
        "a gradient in two passes, and in one?",
        {"0.4 s for both", "0.8 s and 0.4 s", "It depends on the lanes"},
        'b',
        "Each pass takes at least 8 / 20 s. More lanes can bring a kernel "
        "closer to that time, but never below it."},
       {"X fits in L1. What does fusion save now?",
        {"Still half of the trips to memory", "Half of the multiplications",
         "Some loads and stores, but no trips to memory"},
        'c',
        "The arithmetic is the same, and the second pass finds X in the "
        "cache. Only loading it again and storing e are saved."},
       {"Could the same pass also apply w ← w − α·dw after each row?",
        {"Yes, and nothing would change",
         "It could, but that would be another algorithm"},
        'b',
        "Later rows would see different weights. That is stochastic descent, "
        "which lesson 19 tries."}});
  lesson.try_this(
      "`./learn 17 --size 2e4` makes X small enough for the caches. How much "
      "of the library's lead over two passes is left?");
  lesson.exercises({"fused_gradient"});
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(17);
  std::size_t size = minimal_timing() ? 100'000 : 16'000'000;
  lesson.options().add_count("--size", size, 16'000, 64'000'000,
                             "Numbers in X");
  return lesson.run(argc, argv, [&] {
    lesson.opening(
        "How can a page of code beat a library tuned for decades?");
    const Matrix numbers = [&] {
      const Progress waiting("drawing random numbers");
      return numpy_vectors(size);
    }();
    Race narrow = with_features(numbers, 4);
    Race wide = with_features(numbers, 1000);
    the_problem(lesson, narrow, wide);
    twice_over(lesson, narrow, wide);
    block_the_passes(lesson, narrow, wide);
    fuse_the_passes(lesson, narrow, wide);
    four_at_a_time(lesson, narrow, wide);
    turn_the_lanes(lesson, narrow);
    long_rows(lesson, wide);
    the_last_rung(lesson, narrow, wide);
    wrap_up(lesson);
  });
}
