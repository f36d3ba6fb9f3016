#!/bin/sh
# Usage: asm_test.sh LANEFIT_ASM "BUILD_TYPE COMPILER_FLAGS"
set -eu
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../../support/expect.sh"

expect_output 2 "choose from cost, dot," "$1" nonsense
expect_output 2 "name a kernel" "$1"
expect_output 2 "package binutils" env PATH=/no/such/directory "$1" dot

# A sanitizer's checks, or no optimizing, leave other loops than a reader's.
case $2 in Debug* | *-fsanitize*) exit 77 ;; esac

for kernel in dot_f32 update predict cost gradient dot; do
  expect_output 0 "loop:" "$1" "$kernel" --plain
  if grep "no loop" "$scratch/out"; then fail_test "$kernel lacks a loop"; fi
  if grep -E '^.{81}' "$scratch/out"; then fail_test "$kernel is too wide"; fi
done
# The main loop is shown, and not a remainder loop.
if grep -E 'In .simple_dot., .* [4-9] adds' "$scratch/out"; then
  fail_test "one accumulator shows its remainder loop"
fi
grep -qE 'In .dot_unrolled_8., .* (8|16) multipl' "$scratch/out" ||
  fail_test "eight accumulators do not take eight steps"
