#include "kit/assembly/loops.hpp"

#include "tests/support/catch.hpp"

namespace lanefit::kit {

TEST_CASE("on x86 the widest inner loop comes first, and only cycles count") {
  const auto program = parse_disassembly(R"(
0000000000001000 <lanefit::simd::N_AVX2::dot(double const*, unsigned long)>:
    1000:	xor    eax,eax
    1002:	vfmadd231sd xmm0,xmm1,QWORD PTR [rdi+rax*8]
    1008:	jne    1002 <lanefit::simd::N_AVX2::dot(double const*, unsigned long)+0x2>
    100a:	cs nop WORD PTR [rax+rax*1+0x0]
    1010:	vmovupd ymm1,YMMWORD PTR [rip+0x20]        # 4000 <table>
    1015:	je     1020 <lanefit::simd::N_AVX2::dot(double const*, unsigned long)+0x20>
    1017:	prefetcht0 BYTE PTR [rdi+0x400]
    1020:	vfmadd231pd ymm0,ymm1,YMMWORD PTR [rsi+rax*8]
    1026:	jne    1010 <lanefit::simd::N_AVX2::dot(double const*, unsigned long)+0x10>
    1028:	jb     1000 <lanefit::simd::N_AVX2::dot(double const*, unsigned long)>
    102a:	vaddpd zmm0,zmm0,zmm1
    1030:	ret
    1031:	jmp    102a <lanefit::simd::N_AVX2::dot(double const*, unsigned long)+0x2a>
)");
  const auto loops = find_inner_loops(program, "simd::*::dot", "AVX2");
  REQUIRE(loops.size() == 2);
  CHECK(loops[0].function == "dot");
  CHECK(summarize_loop(loops[0]) == "5 instructions: 1 multiply-add");
  CHECK(format_listing(loops[0]) ==
        R"(loop: vmovupd       ymm1, [rip+0x20]                        ; load
      je            L1
      prefetcht0    [rdi+0x400]                             ; prefetch
L1:   vfmadd231pd   ymm0, ymm1, [rsi+rax*8]                 ; multiply-add
      jne           loop
)");
  CHECK(find_inner_loops(program, "simd::*::dot", "SSE4").empty());
  CHECK(find_inner_loops(program, "simd::*::do", "AVX2").empty());
}

TEST_CASE("a vector loop precedes a denser scalar remainder loop") {
  const auto program = parse_disassembly(R"(
0000000000001000 <lanefit::f()>:
    1000:	mulsd  xmm1,QWORD PTR [rdi]
    1004:	addsd  xmm0,xmm1
    1008:	jne    1000 <lanefit::f()>
    100a:	movupd xmm1,XMMWORD PTR [rdi]
    100e:	addpd  xmm0,xmm1
    1012:	add    rdi,0x10
    1016:	jne    100a <lanefit::f()+0xa>
)");
  CHECK(summarize_loop(find_inner_loops(program, "f").at(0)) ==
        "4 instructions: 1 add");
}

TEST_CASE("on Arm a loop is found in a helper that was not inlined") {
  const auto program = parse_disassembly(R"(
0000000000002000 <lanefit::simd::N_SVE::gradient(lanefit::MatrixView const&)>:
    2000:	b	2010 <double lanefit::simd::N_SVE::across<4ul>(double const*)>

0000000000002010 <double lanefit::simd::N_SVE::across<4ul>(double const*)>:
    2010:	ld1d	{z1.d}, p0/z, [x0, x3, lsl #3]
    2014:	fmla	z0.d, p0/m, z1.d, z2.d
    2018:	mov	x4, #0x8                   	// #8
    201c:	cbz	x5, 2028 <double lanefit::simd::N_SVE::across<4ul>(double const*)+0x18>
    2020:	b.cs	2010 <double lanefit::simd::N_SVE::across<4ul>(double const*)>  // b.hs, b.nlast
    2028:	ret
)");
  const auto loops = find_inner_loops(program, "simd::*::gradient", "SVE");
  REQUIRE(loops.size() == 1);
  CHECK(loops[0].function == "across<4>");
  CHECK(format_listing(loops[0]) ==
        R"(loop: ld1d          {z1.d}, p0/z, [x0, x3, lsl #3]          ; load
      fmla          z0.d, p0/m, z1.d, z2.d                  ; multiply-add
      mov           x4, #0x8
      cbz           x5, elsewhere
      b.cs          loop
)");
}

}  // namespace lanefit::kit
