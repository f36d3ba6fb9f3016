#!/bin/sh
# Usage: learn_test.sh LEARN
# Runs ./learn against stubs for apt and CMake, which log their calls.
# shellcheck disable=SC2016
set -eu
# shellcheck source=/dev/null
. "$(dirname "$0")/../../support/expect.sh"
learn=$1
cd "${scratch:?}"
mkdir bin build
export PATH="$scratch/bin:$PATH" LANEFIT_BUILD_DIR=build CXX=c++

printf '%s\n' libhwy-dev libeigen3-dev libcli11-dev libbenchmark-dev \
  libutf8proc-dev >packages
for tool in c++ ninja pandoc python3; do write_stub "bin/$tool" :; done
write_stub bin/id 'echo 0'
write_stub bin/dpkg-query 'sed "s/^/installed /" packages'
write_stub bin/apt-get '
  [ "$1" = install ] || exit 0
  shift 4
  echo "install $*" >>calls
  case $* in *python3*) exit 100 ;; esac
  printf "%s\n" "$@" >>packages'
write_stub bin/cmake 'cat >/dev/null; echo cmake >>calls; echo "$2" >told'
write_stub build/lanefit 'printf "<%s>" "$@"; cat'

# The calls since the last check, on one line.
expect_calls() {
  [ "$(tr '\n' ';' <calls)" = "$1" ] || fail_test "called: $(cat calls)"
  rm calls
}

expect_output 0 '<1>' "$learn" 1 </dev/null
expect_calls 'install libfmt-dev;cmake;'
[ "$(cat out)" = '<1>' ] || fail_test "learn wrote to standard output"

expect_output 0 '<--simd><fit><4>' "$learn" --simd fit 4 </dev/null
expect_calls 'cmake;'

echo rows | expect_output 0 '<fit><a b.csv>rows' "$learn" fit 'a b.csv'
expect_calls 'install libcsv-dev libfast-float-dev nlohmann-json3-dev;cmake;'
grep -q libcsv-dev told || fail_test "CMake was not told of the new packages"

write_stub bin/ctags :  # another program of that name does not count
expect_output 0 '<book>' "$learn" book </dev/null
expect_calls 'install universal-ctags;cmake;'

expect_output 0 'going on without them' "$learn" bench </dev/null
grep -qF '<bench>' out || fail_test "bench did not run without its peers"
