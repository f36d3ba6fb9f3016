#include "kit/assembly/loops.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <regex>
#include <set>
#include <span>
#include <utility>

#include "kit/text/numbers.hpp"
#include "kit/text/text.hpp"

namespace lanefit::kit {
namespace {

using Code = std::span<const Instruction>;

bool is_jump(const Instruction& instruction) {
  static const std::regex names(R"(j.*|b|b\..*|[ct]bn?z)");
  return instruction.target && std::regex_match(instruction.mnemonic, names);
}

// A backward jump may merely rejoin code that the compiler laid out earlier.
// It closes a loop only if the jump is reachable from its target.
bool is_end_reachable(Code code) {
  static const std::set<std::string> terminators{"jmp", "b", "br", "ret"};
  std::set<std::uint64_t> jump_targets;
  bool reached = true;
  for (std::size_t k = 0; k + 1 < code.size(); ++k) {
    if (reached && is_jump(code[k]))
      jump_targets.insert(code[k].target.value_or(0));
    // A target may be padding, which is not in `code`.
    const auto next = jump_targets.upper_bound(code[k].address);
    reached = (reached && !terminators.contains(code[k].mnemonic)) ||
              (next != jump_targets.end() && *next <= code[k + 1].address);
  }
  return reached;
}

// The index in `code` of the instruction that runs after a jump to `address`.
std::size_t find_instruction_index(Code code, std::uint64_t address) {
  return std::ranges::lower_bound(code, address, {}, &Instruction::address) -
         code.begin();
}

std::vector<Code> find_innermost_loops(Code code) {
  std::vector<Code> loops;
  for (std::size_t last = 0; last < code.size(); ++last) {
    const std::uint64_t target = code[last].target.value_or(0);
    if (target < code.front().address || target > code[last].address ||
        !is_jump(code[last])) {
      continue;
    }
    const std::size_t first = find_instruction_index(code, target);
    const Code loop = code.subspan(first, last + 1 - first);
    // Any loop inside this one ends earlier, so it is the last one found.
    const bool is_outer_loop =
        !loops.empty() && loops.back().data() >= loop.data();
    if (!is_outer_loop && is_end_reachable(loop)) loops.push_back(loop);
  }
  return loops;
}

// A flop count alone would favor an unrolled remainder loop.
double compute_flop_density(const Loop& loop) {
  double flops = 0;
  for (const Instruction& instruction : loop.code) {
    const std::string kind = classify_arithmetic(instruction);
    if (!kind.empty())
      flops += count_lanes(instruction) * (kind == "multiply-add" ? 2 : 1);
  }
  return flops / static_cast<double>(loop.code.size());
}

// A remainder loop may multiply vectors, but it adds scalars.
bool has_vector_addition(const Loop& loop) {
  return std::ranges::any_of(loop.code, [](const Instruction& instruction) {
    const std::string kind = classify_arithmetic(instruction);
    return !kind.empty() && kind != "multiply" &&
           count_lanes(instruction) > 1;
  });
}

std::string shorten_function_name(const std::string& name) {
  std::smatch match;
  std::regex_search(name, match,
                    std::regex(R"((\w+(<\d+)?)[\w>]*?(<.*)?\()"));
  const std::string found = match.str(1);
  return match[2].matched ? found + ">" : found;
}

// The listing's comment on `instruction`; may be empty.
std::string annotate_instruction(const Instruction& instruction) {
  static const std::array<std::pair<std::regex, const char*>, 7> annotations{{
      {std::regex(R"((prefetch|prfu?m).*)"), "prefetch"},
      {std::regex(R"(.*gather.*|ld1.*, z\d.*)"), "gather"},
      {std::regex(R"((v?broadcast|v?movddup|ld1r|dup).*)"), "to every lane"},
      {std::regex(R"((v?cvtp?s|fcvt).*)"), "convert"},
      {std::regex(R"(v?mov\w* \[.*|st.*)"), "store"},
      {std::regex(R"(v?mov.*\[.*|ld.*)"), "load"},
      {std::regex(
           R"(v?(perm|shuf|unpck|extract|insert|align).*|(zip|uzp|trn|ext).*)"),
       "shuffle"},
  }};
  const std::string text = instruction.mnemonic + " " + instruction.operands;
  for (const auto& [pattern, annotation] : annotations) {
    if (std::regex_match(text, pattern)) return annotation;
  }
  return classify_arithmetic(instruction);
}

}  // namespace

int count_lanes(const Instruction& instruction) {
  const std::string& name = instruction.mnemonic;
  if (name.ends_with("sd") || name.ends_with("ss")) return 1;
  constexpr std::array<std::pair<const char*, int>, 5> registers{
      {{"zmm", 8}, {"ymm", 4}, {"xmm", 2}, {"z", 4}, {"v", 2}}};
  for (const auto& [start, lanes] : registers) {
    if (instruction.operands.starts_with(start)) return lanes;
  }
  return 1;
}

std::string classify_arithmetic(const Instruction& instruction) {
  // x86's names, and then Arm's.
  static const std::array<std::pair<std::regex, const char*>, 5> kinds{{
      {std::regex(R"(vfn?m(add|sub)\d+[ps][sd]|fn?m(la|ls|ad|sb|add|sub))"),
       "multiply-add"},
      {std::regex("v?mul[ps][sd]|fn?mul"), "multiply"},
      {std::regex("v?add[ps][sd]|fadd[apv]?"), "add"},
      {std::regex("v?sub[ps][sd]|fsubr?"), "subtract"},
      {std::regex("v?div[ps][sd]|fdivr?"), "divide"},
  }};
  for (const auto& [pattern, kind] : kinds) {
    if (std::regex_match(instruction.mnemonic, pattern)) return kind;
  }
  return "";
}

std::vector<Loop> find_inner_loops(const std::vector<Function>& program,
                                   std::string name,
                                   const std::string& simd_target) {
  if (const std::size_t star = name.find('*'); star != std::string::npos) {
    name.replace(star, 1, "N_" + simd_target);
  }
  name = fold_case("lanefit::" + name);
  const std::string namespace_prefix = name.substr(0, name.rfind("::") + 2);

  std::vector<const Function*> found;
  std::map<std::uint64_t, const Function*> possible_callees;
  for (const Function& function : program) {
    const std::string folded_name = fold_case(function.name);
    if (function.code.empty() ||
        folded_name.find(namespace_prefix) == std::string::npos)
      continue;
    if (folded_name.starts_with(name + "(")) {
      found.push_back(&function);
    } else {
      possible_callees[function.code.front().address] = &function;
    }
  }

  std::vector<Loop> loops;
  for (std::size_t k = 0; k < found.size(); ++k) {
    const Function& function = *found[k];
    for (const Instruction& instruction : function.code) {
      if (const auto callee =
              possible_callees.extract(instruction.target.value_or(1))) {
        found.push_back(callee.mapped());
      }
    }
    for (const Code code : find_innermost_loops(function.code)) {
      Loop loop{shorten_function_name(function.name),
                {code.begin(), code.end()}};
      if (compute_flop_density(loop) > 0) loops.push_back(std::move(loop));
    }
  }
  std::ranges::stable_sort(loops, std::greater(), [](const Loop& loop) {
    return std::pair{has_vector_addition(loop), compute_flop_density(loop)};
  });
  return loops;
}

std::string summarize_loop(const Loop& loop) {
  std::map<std::string, std::size_t> counts;
  for (const Instruction& instruction : loop.code) {
    ++counts[classify_arithmetic(instruction)];
  }
  counts.erase("");
  std::vector<std::string> items;
  items.reserve(counts.size());
  for (const auto& [kind, count] : counts) {
    items.push_back(kind == "multiply" && count > 1
                        ? fmt::format("{} multiplies", count)
                        : format_count(count, kind));
  }
  return fmt::format("{}: {}", format_count(loop.code.size(), "instruction"),
                     fmt::join(items, ", "));
}

std::string format_listing(const Loop& loop) {
  const Code code = loop.code;
  const std::uint64_t start = code.back().target.value_or(0);
  const auto is_in_loop = [&](std::uint64_t address) {
    return address >= start && address <= code.back().address;
  };
  std::map<std::size_t, std::string> labels{{0, "loop"}};
  for (const Instruction& instruction : code) {
    if (instruction.target && is_in_loop(*instruction.target)) {
      labels.emplace(find_instruction_index(code, *instruction.target),
                     fmt::format("L{}", labels.size()));
    }
  }
  std::string text;
  for (std::size_t k = 0; k < code.size(); ++k) {
    std::string operands = code[k].operands;
    if (const auto target = code[k].target) {
      operands += is_in_loop(*target)
                      ? labels[find_instruction_index(code, *target)]
                      : "elsewhere";
    }
    std::string line = fmt::format("{:<6}{:<13} {}",
                                   labels.contains(k) ? labels[k] + ":" : "",
                                   code[k].mnemonic, operands);
    constexpr std::size_t comment_column = 60;
    if (const std::string annotation = annotate_instruction(code[k]);
        !annotation.empty() && line.size() < comment_column) {
      line = fmt::format("{:<{}}; {}", line, comment_column, annotation);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace lanefit::kit
