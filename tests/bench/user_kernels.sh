#!/bin/sh
# `bench --with`: correct kernels are timed, and each kind of failure is named.
# Usage: user_kernels.sh LANEFIT_BENCH EXERCISES
set -eu
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
bench=$1 solutions=$2/solutions
cd "$scratch"
export LANEFIT_PYTHON=/no/such/python COLUMNS=200

run_bench() { "$bench" --smoke --plain --output report "$@"; }

# write_dot_kernel FILE BODY: writes a kernel in plain C++.
write_dot_kernel() {
  printf '#include <cstdio>\n%s {\n%s\n}\n' \
    'double simd_dot(const double* w, const double* x, size_t n)' "$2" >"$1"
}
sum='double s = 0; for (size_t j = 0; j < n; ++j) s += w[j] * x[j]; return s;'

write_dot_kernel "my kernel.cpp" "std::puts(\"chatter\"); $sum"
write_dot_kernel lanefit.cpp "$sum"
expect_output 0 "Its answers are right" run_bench dot --with "my kernel.cpp" lanefit.cpp
for name in "my kernel" lanefit_2 lanefit ceiling; do
  grep -qF "\"dot/$name/4/threads:1\"" report/bench.json || fail_test "no $name"
done

# A copy of a solved exercise is compiled itself, though it names the original.
if [ -d "$solutions" ]; then
  cp "$solutions/10_simd_dot.cpp" mine.cpp
  echo '#error the original was compiled' >10_simd_dot.cpp
  expect_output 0 "Its answers are right" run_bench dot --shape 64,67 --with mine.cpp
  expect_output 0 "Its answers are right" run_bench gradient \
    --with "$solutions/13_fused_gradient.cpp"
fi

write_dot_kernel tail.cpp "n -= n % 4; $sum"
write_dot_kernel crash.cpp "return *(volatile double*)(n * 0);"
write_dot_kernel hang.cpp "for (volatile size_t j = 0;; j = j + 1) {}"
write_dot_kernel todo.cpp "lanefit::exercise::todo();"
write_dot_kernel long.cpp "if (n > 256) n -= n % 4; $sum"
write_dot_kernel timed.cpp "if (n == 1000) n = 500; $sum"
echo 'double other() { return 0; }' >other.cpp
expect_output 1 "7 failed" run_bench dot --shape 4,1000 --with tail.cpp crash.cpp \
  hang.cpp todo.cpp long.cpp timed.cpp other.cpp lanefit.cpp
for cause in "tail/4/.*length 1 should be" "crash/4/.*it crashed" \
  "hang/4/.*never finished" "todo/4/.*not written yet" \
  "long/4/.*length 511 should be" "timed/1000/.*answer is wrong" \
  "other/4/.*must define double simd_dot"; do
  grep -q "$cause" report/bench.json || fail_test "nothing like: $cause"
done
grep -q '"dot/lanefit_2/1000/' report/bench.json || fail_test "a right one was lost"
if grep -q '"name": "dot/timed/' report/bench.json; then
  fail_test "a wrong kernel kept its time"
fi

write_dot_kernel broken.cpp "return missing;"
expect_output 2 "broken.cpp:3" run_bench dot --with broken.cpp
expect_output 2 "is not a .cpp file that can be read" run_bench dot --with nowhere.cpp
expect_output 2 "dot or gradient" run_bench cost --with tail.cpp
