// Finding a kernel's inner loops in machine code, and printing them:
//
//   const auto program = disassemble_this_program();
//   for (const Loop& loop : find_inner_loops(program, "simd::*::dot",
//   "AVX2"))
//     lesson.preformatted(listing(loop));
#pragma once

#include <string>
#include <vector>

#include "kit/assembly/disassembly.hpp"

namespace lanefit::kit {

struct Loop {
  std::string function;  // its name, without namespaces or parameters
  std::vector<Instruction> code;  // the last one jumps back to the first
};

// The innermost loops that do floating-point arithmetic. Those with a vector
// addition come first, and then those with the most flops per instruction, so
// the main loop precedes its remainder loops.
//
// `name` is a function's, without "lanefit::" or parameters. In it, * stands
// for Highway's namespace for `simd_target`. What the function calls in its
// own namespace is searched too, since a compiler may not have inlined that.
std::vector<Loop> find_inner_loops(const std::vector<Function>& program,
                                   std::string name,
                                   const std::string& simd_target = "");

// "multiply-add", "multiply", "add", "subtract" or "divide" for
// floating-point arithmetic, and empty for anything else.
std::string classify_arithmetic(const Instruction& instruction);

// The doubles that `instruction` operates on. An SVE vector has no fixed
// size, and counts as 4.
int count_lanes(const Instruction& instruction);

// "11 instructions: 4 multiply-adds".
std::string summarize_loop(const Loop& loop);

// A line for each instruction, with labels in place of addresses.
std::string format_listing(const Loop& loop);

}  // namespace lanefit::kit
