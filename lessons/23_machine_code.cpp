// Lesson 23: the dot product's inner loops, read from the running program.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "kit/assembly/chains.hpp"
#include "kit/assembly/loops.hpp"
#include "kit/page/lesson.hpp"
#include "kit/timing/counters.hpp"
#include "kit/timing/format.hpp"
#include "kit/timing/measure.hpp"
#include "kit/timing/numpy_numbers.hpp"
#include "kit/timing/reliability.hpp"
#include "lanefit/machine.hpp"
#include "variants/dot.hpp"

namespace {

using namespace lanefit;
using namespace lanefit::kit;

constexpr std::size_t length = 1536;  // as in lesson 15: it fits in L1

struct Kernel {
  const char* name;
  double (*dot)(Values, Values);
  const char* function;  // in the machine code; * is the target
};

constexpr Kernel plain_loop{"loop", plain::dot, "plain::dot"};
constexpr Kernel one_sum{"one accumulator", variants::dot_1, "*::simple_dot"};
constexpr Kernel four_sums{"four accumulators", variants::dot_4,
                           "variants::*::dot_unrolled_4"};
constexpr Kernel with_pragma{"pragma", variants::dot_pragma,
                             "variants::*::dot_omp_simd"};
constexpr Kernel library{"library", dot, "simd::*::dot"};

struct Subject {
  std::vector<Function> program;  // empty if it could not be read
  Matrix numbers = numpy_vectors(length);

  std::optional<Loop> loop_of(const Kernel& kernel) const {
    const auto loops =
        find_inner_loops(program, kernel.function, simd_target());
    if (loops.empty() || elements_of(loops.front()) == 0) return std::nullopt;
    return loops.front();
  }
  auto job(const Kernel& kernel) const {
    return [dot_by = kernel.dot, a = numbers.row(0), b = numbers.row(1)] {
      return dot_by(a, b);
    };
  }
  std::vector<Timing> time(const std::vector<Kernel>& kernels) const {
    const Progress waiting("timing the loops");
    std::vector<Timed> jobs;
    jobs.reserve(kernels.size());
    for (const Kernel& kernel : kernels) {
      jobs.emplace_back(job(kernel));
    }
    return time_each(jobs);
  }
  // A dot product has one multiplication for each element.
  static std::size_t elements_of(const Loop& loop) {
    return count_products(loop, simd_lanes());
  }
};

// Prints the kernel's inner loop, and what can be counted in it.
std::optional<Loop> show_loop(Lesson& lesson, const Subject& subject,
                              const Kernel& kernel) {
  auto loop = subject.loop_of(kernel);
  if (!loop) {
    lesson.say("(This run has no machine code to show here.)");
    return loop;
  }
  lesson.preformatted(format_listing(*loop));
  const std::vector<std::string> sums = find_carried_registers(*loop);
  lesson.say("A turn takes {} in {}.{}",
             format_count(Subject::elements_of(*loop), "element"),
             summarize_loop(*loop),
             sums.empty() ? ""
                          : fmt::format(" It hands `{}` on to the next: {}.",
                                        fmt::join(sums, "`, `"),
                                        format_count(sums.size(), "chain")));
  return loop;
}

std::vector<Function> read_this_program(Lesson& lesson) {
  lesson.section("A program that reads itself");
  lesson.say(
      "Lesson 15 made claims about what the compiler does with a loop. You "
      "need not take them on trust. The compiler's output is **machine "
      "code**, the instructions that the CPU runs, and a **disassembler** "
      "prints it as text. This lesson runs one, `objdump`, on its own file. "
      "So the loops below are the very ones that it times, and another "
      "compiler would give you others.");
  try {
    const Progress waiting("disassembling this program");
    return disassemble_this_program();
  } catch (const std::runtime_error& error) {
    lesson.aside("{}. The lesson goes on without its listings.",
                 escape_markup(error.what()));
    return {};
  }
}

void the_vocabulary(Lesson& lesson) {
  lesson.say(
      "Arithmetic happens in **registers**, a few dozen named places inside "
      "the core. Each line is one instruction: its name, where the result "
      "goes, and then its inputs. A few words are enough to read a kernel:");
#ifdef __x86_64__
  lesson.table(
      {{"you see", "it means"},
       {{"`xmm0`, `ymm0`, `zmm0`", "register 0, as 2, 4 or 8 doubles"},
        {"`rax`, `rdi`, `r8`", "registers for addresses and counts"},
        {"`[rdi+rax*8]`", "memory, `rax`·8 bytes past the address `rdi`"},
        {"`0x10`, `0x40`", "numbers in base 16: 16 and 64"},
        {"`mov…`", "copy: a load, if it is from memory"},
        {"`addsd a, b`", "a += b; `sd` is a single double"},
        {"`mulpd a, b`", "a *= b; `pd` is packed doubles: every lane"},
        {"`vaddpd a, b, c`", "a = b + c; `v` marks the newer forms"},
        {"`vfmadd231pd a, b, c`", "a += b·c; the digits order the operands"},
        {"`lea a, [b+8]`", "a = b + 8: no load, despite the brackets"},
        {"`add`, `cmp`, `j…`",
         "count, compare, and jump back if not done"}}});
#else
  lesson.table(
      {{"on 64-bit Arm", "it means"},
       {{"`d0`; `q0` or `v0.2d`", "register 0, as one double; as two"},
        {"`z0.d`, `p0`", "an SVE vector, and a mask for its lanes"},
        {"`x0`, `x1`", "registers for addresses and counts"},
        {"`[x0, x3]`", "memory: `x3` bytes past the address `x0`"},
        {"`ldr`, `ld1d`; `ldp`", "load a register; load two"},
        {"`fadd a, b, c`", "a = b + c, and `fmul` likewise"},
        {"`fmla a, b, c`", "a += b·c, in every lane"},
        {"`add`, `cmp`, `b.…`",
         "count, compare, and jump back if not done"}}});
#endif
}

void the_plain_loop(Lesson& lesson, const Subject& subject) {
  lesson.section("The plain loop");
  lesson.show("dot-loop");
  lesson.say(
      "Nearly all of its time goes to the **inner loop**, the few "
      "instructions that repeat. Call one trip through them a turn:");
  const auto loop = show_loop(lesson, subject, plain_loop);
  lesson.say(
      "Read any such loop in three steps. Find the loads, by their brackets. "
      "Find the arithmetic. Then find the register of doubles that is read "
      "before it is written: it holds the last turn's result, so it is "
      "`sum`. A shuffle moves values between lanes. The lines without a note "
      "only count, compare, copy and jump.");
  if (loop && Subject::elements_of(*loop) > 1) {
    lesson.say(
        "Your compiler takes {} elements in a turn, which saves some "
        "counting. But follow the additions. Each adds one double, and needs "
        "the result of the one before: the order that you wrote, and the "
        "chain that lesson 15 timed.",
        Subject::elements_of(*loop));
  }
}

void one_accumulator(Lesson& lesson, const Subject& subject) {
  lesson.section("One accumulator");
  lesson.say("Here is lesson 02's Highway kernel, on {}. Its loop says:",
             simd_target());
  lesson.preformatted(
      "sums = hn::MulAdd(hn::LoadU(d, w + j), hn::LoadU(d, x + j), sums);\n");
  const auto loop = show_loop(lesson, subject, one_sum);
  lesson.say(
      "No call to Highway is left, and no trace of the tag `d`: each "
      "operation became an instruction or two, or a part of one. {}",
      !loop ? ""
      : is_fused(*loop)
          ? "`MulAdd` is a **fused multiply-add**: one instruction, which "
            "rounds once, after the addition. It is the whole chain."
          : "This target has no **fused multiply-add**, which does both in "
            "one instruction and rounds once. Only the addition is in the "
            "chain.");
}

void four_accumulators(Lesson& lesson, const Subject& subject) {
  lesson.section("Four accumulators");
  lesson.say("And here is lesson 15's rung with four sums, `s0` to `s3`:");
  const auto four = show_loop(lesson, subject, four_sums);
  const auto one = subject.loop_of(one_sum);
  if (!one || !four) return;
  const Guess guess = lesson.guess(fmt::format(
      "That is {} instructions, where one accumulator had {}. How many times "
      "as long will a turn take?",
      four->code.size(), one->code.size()));

  const auto times = subject.time({one_sum, four_sums});
  Table table{{"kernel", "instructions", "elements", "a turn", "all turns"}};
  const auto add_row = [&](const Kernel& kernel, const Loop& loop,
                           const Timing& timing) {
    const std::size_t elements = Subject::elements_of(loop);
    const double turn =
        timing.seconds * static_cast<double>(elements) / length;
    table.rows.push_back({kernel.name, std::to_string(loop.code.size()),
                          std::to_string(elements), format_seconds(turn),
                          format_timing(timing)});
    return turn;
  };
  const double short_turn = add_row(one_sum, *one, times[0]);
  const double long_turn = add_row(four_sums, *four, times[1]);
  lesson.table(table);
  if (check_conclusive(lesson, times[1], times[0])) {
    lesson.reveal(guess, long_turn / short_turn);
    lesson.say("On {} elements, four accumulators are {} one.",
               format_integer(length), describe_speed(times[1], times[0]));
  }
  lesson.say(
      "A listing reads as if each line waited for the one above. It does "
      "not. The core looks hundreds of instructions ahead and starts any "
      "whose inputs are ready, several in a cycle: **out-of-order "
      "execution**. Counting and loading overlap with the waiting, so count "
      "the chains before you count the lines.");
}

// The narrowest other target that has real lanes, or else any other.
std::string another_target(const std::string& chosen) {
  std::string other;
  for (const std::string& target : simd_targets()) {
    set_simd_target(target);
    if (target != chosen && (other.empty() || simd_lanes() > 1))
      other = target;
  }
  set_simd_target(chosen);
  return other;
}

void two_targets(Lesson& lesson, const Subject& subject) {
  lesson.section("The same source on another target");
  const std::string chosen = simd_target(), other = another_target(chosen);
  if (other.empty()) {
    lesson.say("This CPU runs only {}, so there is none to show.", chosen);
    return;
  }
  lesson.say(
      "The program holds a copy of those four accumulators for every target. "
      "This is the one for {}:",
      other);
  const auto here = subject.loop_of(four_sums);
  set_simd_target(other);
  const auto there = show_loop(lesson, subject, four_sums);
  if (here && there && is_fused(*here) != is_fused(*there)) {
    lesson.say(
        "On {}, `MulAdd` has to be a multiplication and then an addition. "
        "That rounds twice, which is one reason why targets differ in a "
        "sum's last digits.",
        is_fused(*here) ? other : chosen);
  }
  const auto times =
      time_each({{subject.job(four_sums), [&] { set_simd_target(other); }},
                 {subject.job(four_sums), [&] { set_simd_target(chosen); }}});
  set_simd_target(chosen);
  if (check_not_busy(lesson, times)) {
    lesson.say("At {}, it is {} the copy for {}.", format_timing(times[0]),
               describe_speed(times[0], times[1]), chosen);
  }
}

void the_pragma(Lesson& lesson, const Subject& subject) {
  lesson.section("Asking the compiler");
  lesson.say(
      "There is a way between the plain loop and writing the lanes yourself. "
      "A **pragma** is a note to the compiler. This one says that `sum` is a "
      "**reduction**, whose terms may be added in any order. Unlike "
      "`-ffast-math`, it applies to one loop. It needs the flag "
      "`-fopenmp-simd`, and no library:");
  lesson.show("dot-pragma");
  const auto loop = show_loop(lesson, subject, with_pragma);
  const Guess guess = lesson.guess(
      "How many times as fast as the plain loop will the pragma be?");
  const std::vector kernels{plain_loop, with_pragma, library};
  const auto times = subject.time(kernels);
  BarChart chart{.title =
                     fmt::format("Time for {} elements (shorter is better)",
                                 format_integer(length))};
  bool all_right = true;
  for (std::size_t k = 0; k < kernels.size(); ++k) {
    chart.bars.push_back(
        {kernels[k].name, times[k].seconds, format_timing(times[k])});
    const double ratio =
        subject.job(kernels[k])() / subject.job(plain_loop)();
    all_right = all_right && std::abs(ratio - 1) < 1e-12;
  }
  lesson.figure(chart);
  lesson.check_that("all three agree, to 12 digits", all_right);
  if (check_conclusive(lesson, times[1], times[0])) {
    lesson.reveal(guess, speedup(times[1], times[0]));
    lesson.say("The library is {} the pragma.",
               describe_speed(times[2], times[1]));
  }
  lesson.say(
      "{}The pragma also leaves the target to you. Highway's scaffolding "
      "compiled this copy for {}. Without that or a `-march` flag, you would "
      "get the instructions of the oldest CPU of your kind.",
      !loop ? ""
      : find_carried_registers(*loop).size() > 1
          ? "Your compiler chose to keep several chains. Another may keep "
            "one, and the source would not tell you. "
          : "Your compiler kept one chain, and nothing in the source tells "
            "you so. ",
      simd_target());
}

void count_the_cycles(Lesson& lesson, const Subject& subject) {
  lesson.section("Asking the CPU");
  lesson.say(
      "A core keeps **hardware counters** of its cycles and of the "
      "instructions that it finishes. Their ratio is **IPC**, instructions "
      "per cycle. A recent core can finish four or more, so an IPC near 1 "
      "means that it mostly waits. A high one is no proof of speed: wide "
      "lanes do the same work in fewer instructions.");
  constexpr int calls = 10'000;
  Table table{{"one call", "cycles", "instructions", "IPC"}};
  for (const Kernel& kernel : {plain_loop, one_sum, four_sums, with_pragma}) {
    auto work = subject.job(kernel);
    const auto counts = count_on_hardware([&] { repeat(work, calls); });
    if (!counts) break;
    table.rows.push_back(
        {kernel.name, format_integer(std::round(counts->cycles / calls)),
         format_integer(std::round(counts->instructions / calls)),
         fmt::format("{:.1f}", counts->instructions / counts->cycles)});
  }
  if (table.rows.empty()) {
    lesson.say(
        "This system does not let the lesson read its counters. Virtual "
        "machines and containers often hide them, macOS keeps them for its "
        "own tools, and Linux may want `kernel.perf_event_paranoid` set to 2 "
        "or less.");
  } else {
    lesson.table(table);
  }
  lesson.say(
      "On Linux, `perf` reads them for any program. It is also a "
      "**profiler**: it interrupts the program thousands of times a second "
      "and notes where it was, which works without counters too.");
  lesson.preformatted(
      "perf stat -e cycles,instructions PROGRAM   # the totals, and IPC\n"
      "perf record PROGRAM                        # take the samples\n"
      "perf report                                # time by function\n"
      "perf annotate                              # time by instruction\n");
  lesson.say(
      "Try `build/lessons/15_lanes` as the program. The samples tend to land "
      "just after the instruction that was slow.");
}

void wrap_up(Lesson& lesson) {
  lesson.recap(
      {"The source says what to compute. Only the machine code says how.",
       "In an inner loop, find the loads, the arithmetic, and the registers "
       "that one turn hands to the next.",
       "Register names give the lanes, and carried registers the chains.",
       "`omp simd` permits lanes in one loop. The chains are the compiler's "
       "choice, and the target is yours."});
  lesson.questions(
      {{"On x86, a loop's only arithmetic is `vaddsd xmm0, xmm0, [rax]`. How "
        "many doubles does a turn add?",
        {"One", "Two", "Four"},
        'a',
        "The register could hold two, but `sd` uses a single one. A vector "
        "register is no proof of SIMD."},
       {"A compiler repeats a loop's body four times in a turn. All four "
        "multiply-adds add to one register. How many chains are there?",
        {"One", "Four"},
        'a',
        "Each needs the result of the last. Repeating the body saves only "
        "counting and jumping."},
       {"A change takes a kernel's IPC from 3 to 2. Is it slower?",
        {"Yes", "No", "IPC alone cannot tell"},
        'c',
        "Cycles are instructions / IPC. If the change left a quarter of the "
        "instructions, it takes 3 / 8 of the cycles."}});
  lesson.try_this(
      "`./learn asm dot` also shows eight accumulators and the library. Find "
      "their chains. Then add `--simd {}`, and tell from the listings how "
      "many lanes each loop really uses.",
      simd_targets().back());
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson(23);
  return lesson.run(argc, argv, [&] {
    lesson.opening("What did the compiler really write?");
    const Subject subject{.program = read_this_program(lesson)};
    the_vocabulary(lesson);
    the_plain_loop(lesson, subject);
    one_accumulator(lesson, subject);
    four_accumulators(lesson, subject);
    two_targets(lesson, subject);
    the_pragma(lesson, subject);
    count_the_cycles(lesson, subject);
    wrap_up(lesson);
  });
}
