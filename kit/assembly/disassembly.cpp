#include "kit/assembly/disassembly.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "kit/program/process.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

// "zmm0,ZMMWORD PTR [rax]" becomes "zmm0, [rax]": the register implies the
// size.
std::string normalize_operands(std::istream& stream) {
  std::vector<std::string> operands;
  for (std::string operand; std::getline(stream >> std::ws, operand, ',');) {
    if (const std::size_t ptr = fold_case(operand).find(" ptr ");
        ptr != std::string::npos) {
      const std::size_t size_keyword = operand.rfind(' ', ptr - 1) + 1;
      operand.erase(size_keyword, ptr + 5 - size_keyword);
    }
    operands.push_back(
        operand.substr(0, operand.find_last_not_of(" \t") + 1));
  }
  return fmt::format("{}", fmt::join(operands, ", "));
}

// Such as "  4a10:\tjne    49f0 <f(int)+0x20>".
std::optional<Instruction> parse_instruction(std::string line) {
  // Comments start with "# " on x86, whereas "#8" is an Arm immediate.
  for (const char* comment_start : {"# ", "//", "; "}) {
    line = line.substr(0, line.find(comment_start));
  }
  const std::size_t symbol = line.find(" <");
  line = line.substr(0, symbol);
  std::istringstream stream(line);
  Instruction instruction;
  char colon = 0;
  stream >> std::hex >> instruction.address >> colon >> instruction.mnemonic;
  if (!stream || colon != ':') return std::nullopt;
  std::string& operands = instruction.operands;
  operands = normalize_operands(stream);
  if (line.find("nop") != std::string::npos || operands == "ax, ax") {
    return std::nullopt;
  }
  if (symbol != std::string::npos) {
    const std::size_t last =
        operands.rfind(' ') + 1;  // 0 if there is no space
    instruction.target = std::strtoull(operands.c_str() + last, nullptr, 16);
    operands.resize(last);
  }
  return instruction;
}

}  // namespace

std::vector<Function> parse_disassembly(std::string_view text) {
  std::vector<Function> functions;
  for (const std::string& line : split_lines(text)) {
    if (line.ends_with(">:")) {
      const std::size_t name = line.find('<') + 1;
      functions.push_back(
          {.name = line.substr(name, line.size() - 2 - name)});
    } else if (const auto instruction = parse_instruction(line);
               instruction && !functions.empty()) {
      functions.back().code.push_back(*instruction);
    }
  }
  return functions;
}

std::vector<Function> disassemble_this_program() {
  std::vector<std::string> command{
      "objdump", "-d", "-C", "--no-show-raw-insn", get_executable_path()};
#ifdef __x86_64__
  command.insert(command.begin() + 1, {"-M", "intel"});
#endif
  const ProcessResult result = run_process(command, {.out = Stream::capture});
  if (result.status == spawn_failure_status) {
    throw std::runtime_error(
        "cannot run objdump; it is in the package binutils");
  }
  if (result.status != 0) {
    throw std::runtime_error("objdump failed; the reason is above");
  }
  return parse_disassembly(result.output);
}

}  // namespace lanefit::kit
