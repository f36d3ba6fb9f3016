#include "kit/assembly/chains.hpp"

#include <algorithm>
#include <map>
#include <regex>
#include <set>

namespace lanefit::kit {
namespace {

// xmm3 and zmm3 are both number 3, as are d3 and v3.
struct Register {
  std::string name;
  int number = 0;
};

// The floating-point registers among the operands, in order.
std::vector<Register> list_registers(const Instruction& instruction) {
  static const std::regex name(R"(\b([xyz]mm|[dqvz])(\d+)\b)");
  const std::string& text = instruction.operands;
  std::vector<Register> found;
  for (std::sregex_iterator it(text.begin(), text.end(), name), end;
       it != end; ++it) {
    found.push_back({it->str(), std::stoi(it->str(2))});
  }
  return found;
}

// How many of those registers, counting from the first, are written.
std::size_t count_results(const Instruction& instruction) {
  const std::string& name = instruction.mnemonic;
  if (instruction.operands.starts_with('[') || name.starts_with("st"))
    return 0;
  return name == "ldp" ? 2 : 1;
}

// As in a += b and a += b·c.
bool is_accumulating(const Instruction& instruction) {
  static const std::regex names(
      R"((add|sub|mul)[ps][sd]|vfn?m.*|fml[as]|fmad)");
  return std::regex_match(instruction.mnemonic, names);
}

}  // namespace

std::vector<std::string> find_carried_registers(const Loop& loop) {
  std::map<int, std::string> read_first;
  std::set<int> written;
  for (const Instruction& instruction : loop.code) {
    const std::vector<Register> used = list_registers(instruction);
    const std::size_t results =
        std::min(count_results(instruction), used.size());
    for (std::size_t k = is_accumulating(instruction) ? 0 : results;
         k < used.size(); ++k) {
      if (!written.contains(used[k].number))
        read_first.emplace(used[k].number, used[k].name);
    }
    for (std::size_t k = 0; k < results; ++k) {
      written.insert(used[k].number);
    }
  }
  std::vector<std::string> carried;
  for (const auto& [number, name] : read_first) {
    if (written.contains(number)) carried.push_back(name);
  }
  return carried;
}

std::size_t count_products(const Loop& loop, std::size_t sve_lanes) {
  static const std::regex sve(R"(z\d.*)");
  std::size_t products = 0;
  for (const Instruction& instruction : loop.code) {
    if (!classify_arithmetic(instruction).starts_with("multiply")) continue;
    products += std::regex_match(instruction.operands, sve)
                    ? sve_lanes
                    : static_cast<std::size_t>(count_lanes(instruction));
  }
  return products;
}

bool is_fused(const Loop& loop) {
  return std::ranges::count(loop.code, "multiply-add", classify_arithmetic) >
         0;
}

}  // namespace lanefit::kit
