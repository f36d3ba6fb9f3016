// A program's machine code, as objdump reads it: x86-64 or 64-bit Arm.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lanefit::kit {

struct Instruction {
  std::uint64_t address = 0;
  std::string mnemonic;
  std::string operands;  // the destination first; without any `target`
  std::optional<std::uint64_t> target;  // of a jump or a call
};

struct Function {
  std::string name;  // demangled, with its parameters
  std::vector<Instruction> code;
};

// Parses the output of `objdump -d -C --no-show-raw-insn`, in Intel's syntax
// on x86. The no-ops that pad the code are omitted.
std::vector<Function> parse_disassembly(std::string_view text);

// The functions of the running program. To keep their names in a stripped
// copy, link it with ENABLE_EXPORTS. Throws std::runtime_error without
// objdump.
std::vector<Function> disassemble_this_program();

}  // namespace lanefit::kit
