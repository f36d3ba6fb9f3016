#!/bin/sh
# Usage: unoptimized_test.sh PROGRAM
# A program that times code, built at -O0, runs only for one who is debugging.
set -eu
# shellcheck source=/dev/null
. "$(dirname "$0")/../support/expect.sh"

expect_output 2 'not optimized' env LANEFIT_MINIMAL_TIMING= "$1"
[ ! -s "${scratch:?}/out" ] || fail_test "it showed a timing"
expect_output 0 'seconds' env LANEFIT_MINIMAL_TIMING=1 "$1"
