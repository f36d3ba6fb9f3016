#!/bin/sh
# Usage: launcher_test.sh LAUNCHER LESSON...
# Tries a copy of the launcher laid out as if installed, so it builds nothing.
# shellcheck disable=SC2016
set -eu
# shellcheck source=/dev/null
. "$(dirname "$0")/../../support/expect.sh"
cd "${scratch:?}"
mkdir lessons programs
export XDG_STATE_HOME="$scratch/state"
cp "$1" lanefit
shift
cp "$@" lessons

if [ -w /dev/full ]; then
  for command in list --help 1 "1 --help"; do
    expect_output 2 "cannot write" sh -c "./lanefit $command >/dev/full"
  done
fi

# Bad input gets one line, no lesson, and status 2.
expect_rejection() {
  text=$1
  shift
  expect_output 2 "$text" ./lanefit "$@"
  [ "$(wc -l <err)" -eq 1 ] || fail_test "$*: not one line"
  [ ! -s out ] || fail_test "$*: printed a lesson"
}
expect_rejection 'no lesson "99"; choose from 1 to ' 99
expect_rejection 'no lesson "nonsense"' nonsense
expect_rejection 'no lesson "0"' --from 0
expect_rejection '--from' --from
expect_rejection 'cannot follow' --from 2 4
expect_rejection 'unknown option "--bogus"; choose from' --bogus
expect_rejection 'unknown option "--bogus"; choose from' 1 --bogus
expect_rejection 'unexpected argument "2"' 1 2
expect_rejection 'no SIMD target "abacus"; choose from' --simd abacus
expect_rejection 'no SIMD target "abacus"; choose from' 1 --simd abacus
expect_rejection 'only --plain' list --bogus
expect_rejection 'takes nothing' reset 4
expect_rejection 'not installed' test
expect_rejection 'cannot run' bench
for value in -1 1.5 many 99999; do
  expect_rejection '--threads' 1 --threads "$value"
done
for value in 0 -0.1 nan inf 1e999 0.1x ''; do
  expect_rejection 'above 0' 2 --alpha "$value"
done
for value in 0 -5 nan 1e30; do
  expect_rejection 'whole number' 4 --size "$value"
done
expect_rejection 'more than memory can hold' 4 --size 1e14

expect_output 0 'your_data' ./lanefit list
expect_output 0 'fit FILE' ./lanefit --help
expect_output 0 '--alpha' ./lanefit 2 --help
for name in 1 01 notation 01_notation; do
  expect_output 0 'Lesson 01' ./lanefit "$name"
done
expect_output 0 'x_3^(2): 2' ./lanefit --plain 1
expect_output 0 'Lesson 01' sh -c './lanefit | head -n 3'
[ ! -s err ] || fail_test "a closed pipe was not quiet"

# From here on the programs are stubs that report what they were given.
write_stub programs/lanefit-bench 'printf "<%s>" "$@"'
write_stub programs/lanefit-fit 'printf "<%s>" "$@"; cat'
for source in "$(dirname "$0")"/../../../lessons/2[0-9]_*.cpp; do
  write_stub "lessons/$(basename "$source" .cpp)" 'printf "<%s>" "$@"; echo later lesson'
done
expect_output 0 '<--threads><2><--quick><dot>' ./lanefit --threads 2 bench --quick dot
echo from-stdin | expect_output 0 '<a b.csv><--help>from-stdin' \
  ./lanefit fit 'a b.csv' --help

mkdir bench
echo dot >bench/programs.txt
write_stub bench/dot 'printf "<%s>" "$@"'
expect_output 0 '<--benchmark_filter=a b>' ./lanefit run dot '--benchmark_filter=a b'
expect_rejection 'a file in bench/ (dot)' run ../lanefit
expect_rejection 'a file in bench/ (dot)' run

write_stub lessons/19_at_scale 'exit 1'
expect_output 1 '<--plain>later lesson' ./lanefit --from 19 --plain </dev/null
write_stub lessons/19_at_scale '[ -n "$LANEFIT_IN_COURSE" ] && exit 3'
expect_output 0 '--from 19' ./lanefit --from 19
if grep -q 'later lesson' out; then fail_test "quitting did not end the course"; fi
write_stub lessons/19_at_scale 'exit 4'
expect_output 0 '--from 20' ./lanefit --from 19
