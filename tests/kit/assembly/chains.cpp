#include "kit/assembly/chains.hpp"

#include <utility>

#include "tests/support/catch.hpp"

namespace {

using Registers = std::vector<std::string>;

lanefit::kit::Loop make_loop(
    std::initializer_list<std::pair<const char*, const char*>> lines) {
  lanefit::kit::Loop loop;
  for (const auto& [mnemonic, operands] : lines) {
    loop.code.push_back({.mnemonic = mnemonic, .operands = operands});
  }
  return loop;
}

}  // namespace

TEST_CASE("an accumulator that moves between registers is one chain") {
  const auto loop = make_loop({{"movupd", "xmm0, [rdi+rax]"},
                               {"mulpd", "xmm0, xmm3"},
                               {"addsd", "xmm1, xmm0"},
                               {"unpckhpd", "xmm0, xmm0"},
                               {"addsd", "xmm0, xmm1"},
                               {"movapd", "xmm1, xmm0"},
                               {"movsd", "[rsp], xmm3"}});
  CHECK(find_carried_registers(loop) == Registers{"xmm1"});
  CHECK(count_products(loop, 0) == 2);
  CHECK_FALSE(is_fused(loop));
}

TEST_CASE("each accumulator register is one dependency chain") {
  const auto loop = make_loop({{"vmovupd", "zmm5, [rdi]"},
                               {"vfmadd231pd", "zmm0, zmm5, [rsi]"},
                               {"vfmadd231pd", "zmm0, zmm5, [rsi+0x40]"},
                               {"vmulpd", "zmm6, zmm5, [rsi+0x80]"},
                               {"vaddpd", "zmm12, zmm12, zmm6"}});
  CHECK(find_carried_registers(loop) == Registers{"zmm0", "zmm12"});
  CHECK(count_products(loop, 0) == 24);
  CHECK(is_fused(loop));
}

TEST_CASE("dependency chains are found in Arm code") {
  const auto neon = make_loop({{"ldp", "q4, q5, [x0], #32"},
                               {"fmla", "v0.2d, v4.2d, v5.2d"},
                               {"fmadd", "d6, d4, d5, d1"},
                               {"fmov", "d1, d6"}});
  CHECK(find_carried_registers(neon) == Registers{"v0", "d1"});
  CHECK(count_products(neon, 8) == 3);
  const auto sve = make_loop({{"ld1d", "{z1.d}, p0/z, [x0, x3, lsl #3]"},
                              {"fmla", "z0.d, p0/m, z1.d, z1.d"}});
  CHECK(find_carried_registers(sve) == Registers{"z0"});
  CHECK(count_products(sve, 8) == 8);
}
