// `lanefit asm`: the kernels' inner loops, cut from this very program. It
// links the same compiled kernels as the lessons and the benchmarks.

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "kit/assembly/loops.hpp"
#include "kit/page/document.hpp"
#include "lanefit/machine.hpp"
#include "variants/dot.hpp"
#include "variants/gradient.hpp"
#include "variants/precision.hpp"

namespace {

using namespace lanefit;

// Nothing here calls the kernels, so the linker would leave them out.
[[gnu::used]] constexpr std::tuple linked{variants::dot_variants,
                                          variants::gradient_variants,
                                          variants::float_variants};

struct Version {
  const char* title;
  const char* function;   // as find_inner_loops takes it
  std::size_t loops = 1;  // how many of them do the work
};

const std::map<std::string, std::vector<Version>> kernels{
    {"dot",
     {{"The plain loop", "plain::dot"},
      {"1 accumulator", "*::simple_dot"},
      {"2 accumulators", "variants::*::dot_unrolled_2"},
      {"4 accumulators", "variants::*::dot_unrolled_4"},
      {"8 accumulators", "variants::*::dot_unrolled_8"},
      {"The library", "simd::*::dot"}}},
    {"dot_f32",
     {{"The plain loop", "plain::dot_f32"},
      {"The float loop", "variants::dot_float_loop"},
      {"Float lanes", "variants::*::dot_float_simd"},
      {"Kahan's sum", "variants::dot_float_kahan"},
      {"The library", "simd::*::dot_f32"}}},
    {"update",
     {{"The plain loop", "plain::update"},
      {"The library", "simd::*::update"}}},
    {"predict",
     {{"The plain loops", "plain::predict"},
      {"The library", "simd::*::predict", 2}}},
    {"cost",
     {{"The plain loops", "plain::cost"},
      {"The library", "simd::*::sum_squared_errors", 2}}},
    {"gradient",
     {{"The plain loops", "plain::gradient", 2},
      {"Two passes, whole or in blocks",
       "variants::*::accumulate_two_passes"},
      {"One row", "variants::*::accumulate_one_row", 2},
      {"Four rows", "variants::*::accumulate_four_rows", 2},
      {"A row per lane", "variants::*::accumulate_row_per_lane"},
      {"The library", "simd::*::gradient", 2}}}};

std::string join_kernel_names() {
  std::string names;
  for (const auto& [name, versions] : kernels) {
    names += names.empty() ? "" : ", ";
    names += name;
  }
  return names;
}

// A kernel with a strategy for each shape has many loops, so take one from
// each function before a second from any.
std::vector<kit::Loop> select_main_loops(const std::vector<kit::Loop>& all,
                                         std::size_t count) {
  std::vector<kit::Loop> chosen, secondary;
  for (const kit::Loop& loop : all) {
    const auto get_template_name = [](const kit::Loop& candidate) {
      return candidate.function.substr(0, candidate.function.find('<'));
    };
    if (std::ranges::count(chosen, get_template_name(loop),
                           get_template_name) == 0) {
      chosen.push_back(loop);
    } else if (std::ranges::count(chosen, loop.function,
                                  &kit::Loop::function) > 0) {
      secondary.push_back(loop);
    }
  }
  chosen.insert(chosen.end(), secondary.begin(), secondary.end());
  chosen.resize(std::min(count, chosen.size()));
  return chosen;
}

void show_version(kit::Document& page, const Version& version,
                  const std::vector<kit::Function>& program) {
  page.section(version.title);
  const auto loops = select_main_loops(
      kit::find_inner_loops(program, version.function, simd_target()),
      version.loops);
  if (loops.empty()) {
    page.say("This build has no loop of arithmetic in it. Is it optimized?");
  }
  for (const kit::Loop& loop : loops) {
    page.say("In `{}`, {}.", loop.function, kit::summarize_loop(loop));
    page.preformatted(kit::format_listing(loop));
  }
}

}  // namespace

int main(int argc, char** argv) {
  kit::Document page("lanefit asm",
                     "Inner loops, as the compiler wrote them");
  std::string kernel;
  std::vector<kit::Function> program;
  page.options().add_string("KERNEL", kernel,
                            "One of " + join_kernel_names());
  page.set_prepare_callback([&] {
    if (!kernels.contains(kernel)) {
      throw std::invalid_argument(
          (kernel.empty() ? "name a kernel"
                          : "there is no kernel \"" + kernel + "\"") +
          "; choose from " + join_kernel_names());
    }
    program = kit::disassemble_this_program();
    return true;
  });
  return page.run(argc, argv, [&] {
    page.say(
        "This is `{}` on {}, where a vector holds {}; `--simd` chooses "
        "another "
        "target. The plain loops are compiled once, for any CPU of this "
        "kind. "
        "An instruction's result goes to its first operand, and [ ] is "
        "memory.",
        kernel, simd_target(), kit::format_count(simd_lanes(), "double"));
#ifdef __x86_64__
    page.say(
        "The registers `xmm`, `ymm` and `zmm` hold 2, 4 and 8 doubles. A "
        "name "
        "that ends in `pd` works on all of them, and in `sd` on only one; "
        "`ps` "
        "and `ss` are the same for floats.");
#else
    page.say(
        "A register `d0` is one double, `v0.2d` or `q0` is two, and `z0.d` is "
        "an SVE vector. A store names its source first.");
#endif
    for (const Version& version : kernels.at(kernel)) {
      show_version(page, version, program);
    }
  });
}
