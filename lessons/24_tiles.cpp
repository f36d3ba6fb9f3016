// Lesson 24: the Gram matrix, from three loops to the library's register
// tiles, and what a GPU would make of it.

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
#include "lanefit/vectors.hpp"
#include "variants/fma_probe.hpp"
#include "variants/gram.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;
using variants::gram_variants;

// Places in the race: the rungs in their order, and then the rest.
enum Entry : std::size_t {
  three_loops,
  row_by_row,
  lanes,
  tiles,
  blocks,
  symmetry,
  threaded,
  library,
  threaded_library,
  only_arithmetic,
  only_reading,
  long_dot,
};
static_assert(threaded_library == gram_variants.size());

// Lesson 16's probe of the peak: so many accounts, for so many years.
constexpr std::size_t accounts = 384, years = 4000;

double bytes_of(Values data) {
  return static_cast<double>(data.size_bytes());
}

struct Race {
  MatrixView x;
  Values far;                 // too large for the caches
  std::vector<Timing> times;  // by Entry

  double flops(Entry entry) const {
    if (entry == only_arithmetic) return 2.0 * accounts * years;
    const auto n = static_cast<double>(x.cols);
    const double entries = entry >= symmetry ? n * (n + 1) / 2 : n * n;
    return 2 * static_cast<double>(x.rows) * entries;
  }
  double gigaflops(Entry entry) const {
    return flops(entry) / times[entry].seconds / 1e9;
  }
  double peak() const { return gigaflops(only_arithmetic); }
  double bandwidth() const {
    return gigabytes_per_second(bytes_of(far), times[only_reading].seconds);
  }
  double intensity(Entry entry) const {
    return flops(entry) / bytes_of(x.values());
  }
  // One core's, in Gflop/s.
  double roof(Entry entry) const {
    return std::min(peak(), bandwidth() * intensity(entry));
  }
  double percent_of_roof(Entry entry) const {
    return 100 * gigaflops(entry) / roof(entry);
  }
  std::string versus(Entry subject, Entry baseline) const {
    return describe_speed(times[subject], times[baseline]);
  }
  std::string explain_gain(Entry subject, Entry baseline,
                           const char* if_faster,
                           const char* otherwise) const {
    return explain_verdict(compare(times[subject], times[baseline]),
                           Verdict::faster, if_faster, otherwise);
  }
};

std::string name_of(Entry entry) {
  if (entry == threaded_library) return "library, threads";
  return gram_variants[entry].name;
}

bool every_rung_agrees(MatrixView x) {
  const Progress waiting("checking the rungs");
  const Matrix truth = variants::compute_gram_three_loops(x);
  bool agree = true;
  for (const auto& rung : std::span(gram_variants).subspan(1)) {
    const Matrix g = rung.gram(x);
    for (std::size_t j = 0; j < x.cols; ++j) {
      for (std::size_t k = 0; k < (rung.lower_only ? j + 1 : x.cols); ++k) {
        agree = agree && std::abs(g(j, k) / truth(j, k) - 1) < 1e-10;
      }
    }
  }
  return agree;
}

void run(Race& race) {
  const Progress waiting("timing every rung");
  const auto alone = [] { set_threads(1); };
  const auto together = [cores = threads()] { set_threads(cores); };
  const Values a = race.far.first(race.far.size() / 2);
  const Values b = race.far.last(race.far.size() / 2);
  std::vector<Timed> jobs;
  jobs.reserve(long_dot + 1);
  for (const auto& rung : gram_variants) {
    jobs.emplace_back([&] { return rung.gram(race.x); }, alone);
  }
  jobs[threaded].before = together;
  jobs.emplace_back([&] { return variants::compute_gram_library(race.x); },
                    together);
  jobs.emplace_back(
      [&] {
        return variants::run_fma_throughput_probe(a.first(accounts), years);
      },
      alone);
  jobs.emplace_back([&] { return read_once(a, b); }, alone);
  jobs.emplace_back([&] { return dot(a, b); }, together);
  race.times = time_each(jobs);
  together();
}

// Returns whether a verdict may be drawn from them.
bool show_times(Lesson& lesson, const Race& race,
                const std::vector<Entry>& entries) {
  Table table{{"rung", "time", "Gflop/s", "of one core's roof"}};
  std::vector<Timing> used{race.times[only_arithmetic],
                           race.times[only_reading]};
  for (const Entry entry : entries) {
    used.push_back(race.times[entry]);
    table.rows.push_back(
        {name_of(entry), format_timing(race.times[entry]),
         fmt::format("{:.1f}", race.gigaflops(entry)),
         fmt::format("{:.1f}%", race.percent_of_roof(entry))});
  }
  lesson.table(table);
  return check_not_busy(lesson, used);
}

void the_problem(Lesson& lesson, const Race& race) {
  lesson.section("Much arithmetic on few bytes");
  lesson.say(
      "Lesson 09's normal equation begins with G = XᵀX, the **Gram matrix**: "
      "the dot product of every column with every other. On tall data, that "
      "is most of the work of `least_squares`.");
  lesson.formula("G(j, k) = Σᵢ X(i, j)·X(i, k)",
                 R"(G_{jk} = \sum_i X_{ij} X_{ik})");
  lesson.say(
      "Here X has m = {} rows of n = {} features, {} in all. Each of the n² "
      "entries of G takes m multiply-adds, so there are 2mn² flops for 8mn "
      "bytes: an intensity of n / 4 = {} flops per byte. The dot product had "
      "0.125, and waited for memory. Now each value is used n times over, if "
      "only the code can keep it close.",
      format_integer(static_cast<double>(race.x.rows)), race.x.cols,
      format_bytes(bytes_of(race.x.values())), race.intensity(three_loops));
  lesson.check_that(
      "every rung of this lesson gives the same G, to 10 digits",
      every_rung_agrees(race.x));
}

void the_formula_as_written(Lesson& lesson, Race& race) {
  lesson.section("Three loops");
  lesson.say(
      "Write the formula down as it reads. Call one multiply-add a step, as "
      "in lesson 16, and count: each step here takes two loads.");
  lesson.show("variant-three-loops");
  const Guess guess = lesson.guess(
      "How many times as fast as this does lesson 16's roof allow one core "
      "to be?");
  run(race);
  if (!show_times(lesson, race, {three_loops})) return;
  lesson.reveal(guess, race.roof(three_loops) / race.gigaflops(three_loops));
  lesson.say(
      "Measured afresh, your core's peak is {:.0f} Gflop/s on {}, and B is "
      "{:.0f} GB/s. So the roof turns flat at {:.2g} flops per byte, and {}",
      race.peak(), simd_target(), race.bandwidth(),
      race.peak() / race.bandwidth(),
      race.roof(three_loops) < race.peak()
          ? "this X is still under its slope: it would take more features to "
            "make arithmetic the limit."
          : "this job is under the flat part: arithmetic is the limit.");
}

void a_better_order(Lesson& lesson, const Race& race) {
  lesson.section("A better order");
  lesson.say(
      "Memory moves in **cache lines**, usually of 64 bytes. Going down a "
      "column, the inner loop jumps {} bytes at each step, so it fetches a "
      "whole line for every double that it uses. And its one sum is a chain. "
      "Put the loop over rows outermost, and the inner loop walks along "
      "memory, with no step waiting for the last:",
      race.x.row(0).size_bytes());
  lesson.show("variant-row-by-row");
  if (show_times(lesson, race, {three_loops, row_by_row})) {
    lesson.say("Row by row is {} three loops, for the same arithmetic.",
               race.versus(row_by_row, three_loops));
  }
  lesson.say(
      "X is now read once, in order. The price is that the sums live in "
      "memory: a step takes two loads and a store.");
}

void add_lanes(Lesson& lesson, const Race& race) {
  lesson.section("Lanes");
  lesson.say(
      "Neighboring entries of G are separate sums, so lanes can take them "
      "side by side without changing any order. A compiler may do that "
      "unasked, and was told not to in the last rung. Here it is by hand:");
  lesson.show("variant-gram-lanes");
  if (show_times(lesson, race, {row_by_row, lanes})) {
    lesson.say("With {} to a vector, this is {} row by row.",
               format_count(simd_lanes(), "lane"),
               race.versus(lanes, row_by_row));
  }
  lesson.say(
      "A step is now a multiply-add on a whole vector, but it still takes "
      "two loads and a store. To run at its peak, a typical core must start "
      "two steps in every cycle. That needs four loads and two stores, and "
      "it can start only two or three loads and one or two stores.");
}

void hold_a_tile(Lesson& lesson, const Race& race) {
  lesson.section("A tile of sums in registers");
  lesson.say(
      "Lesson 23's accumulators cost no loads or stores, since they never "
      "left their registers. So choose a small rectangle of G, a **register "
      "tile**, and keep its sums there while you go down X. Each row of X "
      "supplies the tile's two sides:");
  lesson.preformatted(
      "                       x(i, k…), two vectors\n"
      "                       low      high\n"
      "                     +--------+--------+\n"
      "  x(i, j…), four  a0 | low0   | high0  |    low0 += a0·low\n"
      "  values, each    a1 | low1   | high1  |\n"
      "  copied to all   a2 | low2   | high2  |    6 loads feed 8 steps\n"
      "  the lanes       a3 | low3   | high3  |\n"
      "                     +--------+--------+\n");
  lesson.say(
      "Loads grow with the sides, and steps with the area. A tile of r rows "
      "and c vectors takes r + c loads for r·c steps, and each of its sums "
      "is a chain of its own.");
  lesson.show("variant-tile");
  const Guess guess = lesson.guess(
      "A step now takes 0.75 loads and no store. How many times as fast as "
      "the last rung will that be?");
  const bool sound = show_times(lesson, race, {lanes, tiles});
  if (sound)
    lesson.reveal(guess, speedup(race.times[tiles], race.times[lanes]));
  if (race.x.cols % (2 * simd_lanes()) != 0 || race.x.cols % 4 != 0) {
    lesson.aside(
        "tiles of 4 by {} do not fit n = {} exactly, and these rungs leave "
        "the edges of G to plain loops.",
        2 * simd_lanes(), race.x.cols);
  } else if (sound && race.percent_of_roof(tiles) < 60) {
    lesson.say(
        "That is still well below the roof. The count says how many loads "
        "there are, but not how far each has to go.");
  }
}

void fit_the_cache(Lesson& lesson, const Race& race) {
  lesson.section("Blocks that fit the cache");
  lesson.say(
      "The tile has brought back the first rung's fault: it goes down "
      "columns, and every tile walks through all {} of X. Your caches: {}. "
      "So use lesson 17's blocking, and let every tile work on the same {} "
      "rows, {}, before any of them moves on:",
      format_bytes(bytes_of(race.x.values())),
      describe_caches(hardware().caches), variants::gram_block_rows,
      format_bytes(bytes_of(race.x.row(0)) * variants::gram_block_rows));
  lesson.show("variant-gram-blocks");
  if (show_times(lesson, race, {tiles, blocks})) {
    lesson.say("Working in blocks is {} tiles alone. {}",
               race.versus(blocks, tiles),
               race.explain_gain(
                   blocks, tiles,
                   "The inner loop is the same: its loads have less far to "
                   "go.",
                   "So distance was not what held the tiles back here."));
  }
  lesson.say(
      "It is one idea at two sizes. A block reuses what is in the cache, and "
      "a tile reuses what is in the registers. Blocks must not be too short, "
      "since each ends with every tile adding its sums to G.");
}

void use_symmetry(Lesson& lesson, const Race& race) {
  lesson.section("Half of the work");
  lesson.say(
      "No code can pass the roof, but it can need fewer flops. G(j, k) "
      "equals G(k, j), so skip the tiles that lie wholly above the "
      "diagonal:");
  lesson.show("variant-symmetry");
  const Guess guess =
      lesson.guess("How many times as fast will half of the work be?");
  if (show_times(lesson, race, {blocks, symmetry})) {
    lesson.reveal(guess, speedup(race.times[symmetry], race.times[blocks]));
  }
  lesson.say(
      "Tiles that cross the diagonal still work out some sums above it, so "
      "the saving in steps is less than half. From here on, Gflop/s counts "
      "only the mn(n + 1) flops that are needed. It can therefore fall while "
      "the time improves, and the time is what you wait for.");
}

void add_threads(Lesson& lesson, const Race& race) {
  lesson.section("Threads");
  lesson.say(
      "G is a sum over rows, so cut X into shares, give each a G of its own, "
      "and add those up at the end. No two threads write to the same place:");
  lesson.show("variant-gram-threads");
  if (threads() == 1) {
    lesson.say("This run has one thread, so there is no race to show.");
  } else if (show_times(lesson, race, {symmetry, threaded})) {
    lesson.say("With {} threads it is {} one.{}", threads(),
               race.versus(threaded, symmetry),
               race.explain_gain(
                   threaded, symmetry, "",
                   " Threads help only with enough work and idle cores."));
  }
  lesson.say(
      "Lesson 16's threads had to share one path to memory. Here each core "
      "brings what is scarce, its own arithmetic, though two threads on one "
      "core must share even that.");
}

void the_last_rung(Lesson& lesson) {
  lesson.section("The last rung");
  lesson.say(
      "The library's tile, in `kernels/simd/register_tile-inl.hpp`, has six "
      "rows. Its twelve sums, two vectors and one copied value take 15 of "
      "AVX2's 16 registers. A larger one would **spill**: the compiler would "
      "keep some of the sums in memory again.");
  lesson.show("register-tile");
  lesson.say(
      "`add_tile_row` is one row's two steps, and `prefetch_next` prefetches "
      "a little of the next block. `kernels/simd/gram.cpp` visits the tiles "
      "as you did, from the diagonal down:");
  lesson.show("gram-tiles");
  lesson.say(
      "It also does more than the other rungs. It copies each block to a "
      "**panel**, a small buffer whose rows are padded with zeros, so that "
      "no tile meets an edge. On the way it shifts the columns, as lesson 18 "
      "advised, and takes in y and the columns' sums.");
  lesson.table({{"rung", "loads a step", "stores a step", "chains"},
                {{"three loops", "2.00", "0", "1"},
                 {"row by row, lanes", "2.00", "1", "many"},
                 {"tiles to threads", "0.75", "0", "8"},
                 {"library", "0.67", "0", "12"}}});
}

void the_whole_ladder(Lesson& lesson, const Race& race) {
  lesson.section("The whole ladder");
  BarChart chart{.title = "Gflop/s on one core (longer is better), and time"};
  for (const Entry entry :
       {three_loops, row_by_row, lanes, tiles, blocks, symmetry, library}) {
    chart.bars.push_back(
        {name_of(entry), race.gigaflops(entry),
         fmt::format("{:.1f} in {}", race.gigaflops(entry),
                     format_seconds(race.times[entry].seconds))});
  }
  chart.bars.push_back(
      {"the peak", race.peak(), fmt::format("{:.1f}", race.peak())});
  lesson.figure(chart);
  if (!check_not_busy(lesson, race.times)) return;
  lesson.say(
      "On one core the library is {} three loops, and {} the symmetry rung. "
      "{}",
      race.versus(library, three_loops), race.versus(library, symmetry),
      race.explain_gain(
          library, symmetry,
          "Its panel and its larger tile have paid for its extra work.",
          "Its copy and its extra sums take time, and the library pays "
          "that to be quick at any shape."));
  if (threads() > 1) {
    lesson.say("With {} threads it takes {}, and is {} three loops.",
               threads(), format_timing(race.times[threaded_library]),
               race.versus(threaded_library, three_loops));
  }
}

// Published for NVIDIA's A100 with 40 GB, and not measured here.
constexpr double gpu_peak = 9700;       // Gflop/s on doubles
constexpr double gpu_bandwidth = 1555;  // GB/s from its own memory
constexpr double bus_bandwidth = 31.5;  // GB/s each way, on PCI Express 4

Series roofline(const char* label, double peak, double bandwidth) {
  constexpr double least = 0.1, most = 1000;  // flops per byte
  return {.label = label,
          .x = {least, peak / bandwidth, most},
          .y = {least * bandwidth, peak, peak}};
}

void a_gpu_on_paper(Lesson& lesson, const Race& race) {
  lesson.section("A GPU, on paper");
  lesson.say(
      "A **GPU** is a processor with thousands of lanes and a fast memory of "
      "its own. The same roofline describes it. These are published figures "
      "for NVIDIA's A100 with 40 GB, not measurements: {} Gflop/s on doubles "
      "(twice that in its special units for tiles), and {} GB/s. But your "
      "data starts in main memory, and must first cross a **bus**, the link "
      "to the card, at {} GB/s.",
      format_integer(gpu_peak), format_integer(gpu_bandwidth), bus_bandwidth);
  lesson.figure(
      Plot{.title = "Three roofs: two published, one measured",
           .x = {.label = "intensity, flops per byte",
                 .scale = Scale::log,
                 .marks = {{"dot", 0.125},
                           {"half of G", race.intensity(library)}}},
           .y = {.label = "Gflop/s", .scale = Scale::log},
           .series = {roofline("A100", gpu_peak, gpu_bandwidth),
                      roofline("A100 by bus", gpu_peak, bus_bandwidth),
                      roofline("your core", race.peak(), race.bandwidth())}});
}

void the_trip_over_the_bus(Lesson& lesson, const Race& race) {
  lesson.section("Is the trip worth it?");
  const double far = bytes_of(race.far);
  const Guess guess = lesson.guess(fmt::format(
      "On paper, how many times as fast as your CPU is the A100 at one dot "
      "product of {}, trip included?",
      format_bytes(far)));

  Table table{{"job", "the trip", "on the A100", "your CPU, measured"}};
  // Returns the most that the GPU could gain, with trip and work overlapping.
  const auto add_job = [&](const char* name, double bytes, double flops,
                           const Timing& here) {
    const double trip = bytes / bus_bandwidth / 1e9;
    const double work =
        std::max(flops / gpu_peak, bytes / gpu_bandwidth) / 1e9;
    table.rows.push_back({name, format_seconds(trip), format_seconds(work),
                          format_timing(here)});
    return here.seconds / std::max(trip, work);
  };
  const Timing& dot_here = race.times[long_dot];
  const Timing& gram_here = race.times[threaded_library];
  const double dot_gain = add_job("dot product", far, far / 8, dot_here);
  const double gram_gain = add_job("Gram matrix", bytes_of(race.x.values()),
                                   race.flops(library), gram_here);
  lesson.table(table);
  if (check_reliable(lesson, {dot_here, gram_here})) {
    lesson.reveal(guess, dot_gain);
    lesson.say(
        "{} For the Gram matrix the A100 could at best reach {} your speed.",
        dot_gain < 1 ? "Your CPU has finished before the data has arrived."
                     : "That gain needs your memory to feed the bus faster "
                       "than it fed your cores.",
        format_ratio(gram_gain));
  }
  lesson.say(
      "To be sent, every byte must be read from main memory, and reading is "
      "all that a dot product costs. So for a single one, the trip eats most "
      "or all of the gain. A GPU pays at a high intensity, or when the data "
      "crosses once and stays for thousands of passes, as in training a "
      "neural network. A GPU's own matrix product is built as yours was, "
      "from blocks and register tiles.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"A high intensity only permits speed. The code must reuse each value "
       "while it is close.",
       "Count loads for each multiply-add. An r by c tile takes r + c for "
       "r·c, and the registers limit its size.",
       "Tiles reuse the registers, and blocks reuse the cache.",
       "Before you move a job to a GPU, work out the time of the trip."});
  lesson.questions(
      {{"You can spare twelve registers for sums. Which tile needs the "
        "fewest loads?",
        {"12 rows by 1 vector", "6 rows by 2 vectors", "4 rows by 3 vectors"},
        'c',
        "They take 13, 8 and 7 loads for the same twelve steps. The nearer a "
        "square, the shorter the sides."},
       {"Would a register tile bring one long dot product near the peak?",
        {"Yes, with enough registers", "No"},
        'b',
        "A tile saves loads by using each value several times. A dot product "
        "uses each value once, so there is nothing to save."},
       {"One kernel finds all of G at 100 Gflop/s, and another finds its "
        "lower half at 70. Which ends first?",
        {"The first", "The second"},
        'b',
        "Half of the flops at 0.7 of the rate take 0.5 / 0.7 of the time."}});
  lesson.try_this(
      "`./learn 24 --features 95` has a little less work to do, but tiles no "
      "longer fit G exactly. Predict which rungs will suffer, and whether "
      "the library will.");
  lesson.exercises({"register_tile"});
  lesson.say(
      "That is the course. You began with one prediction, w·x + b. You can "
      "now find w and b in two ways, say how sure you are of them, and "
      "follow the work down to the registers that hold the sums. The library "
      "that did it all is in `kernels/`, and you are ready to read any of "
      "it: `kernels/README.md` gives an order.");
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(24);
  std::size_t n = 96;
  lesson.options().add_count("--features", n, 8, 256, "Columns of X");
  return lesson.run(argc, argv, [&] {
    lesson.opening("When arithmetic is the limit, how do you reach it?");
    const std::size_t m = minimal_timing() ? 300 : 16'000;
    const Matrix numbers = numpy_vectors(m * n / 2);
    const Matrix ones(1, minimal_timing() ? 100'000 : 32'000'000, 1.0);
    Race race{.x = {numbers.data(), m, n}, .far = ones.values()};
    the_problem(lesson, race);
    the_formula_as_written(lesson, race);
    a_better_order(lesson, race);
    add_lanes(lesson, race);
    hold_a_tile(lesson, race);
    fit_the_cache(lesson, race);
    use_symmetry(lesson, race);
    add_threads(lesson, race);
    the_last_rung(lesson);
    the_whole_ladder(lesson, race);
    a_gpu_on_paper(lesson, race);
    the_trip_over_the_bus(lesson, race);
    wrap_up(lesson);
  });
}
