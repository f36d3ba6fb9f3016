#!/bin/sh
# Tests the three ways to take lanefit elsewhere: installed, as an archive and
# through FetchContent.
#
# usage: package_test.sh COPY BUILD
# COPY is a temporary git checkout with a branch `main`, fully built in its
# directory BUILD. This script deletes it, to show that nothing still needs it.
set -eu

outside=$(dirname "$(readlink -f "$0")")/outside
copy=$(readlink -f "$1")
build=$copy/$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

run_quietly() {
  "$@" >log.txt 2>&1 </dev/null && return
  cat log.txt
  echo "failed: $*"
  exit 1
}

# The outside project may use none of the course's dependencies.
test_outside_project() {
  for package in fmt CLI11 benchmark Utf8proc Catch2 nlohmann_json FastFloat \
    LibCsv OpenBLAS; do
    set -- "$@" "-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"
  done
  rm -rf outside
  run_quietly cmake -S "$outside" -B outside -G Ninja "$@"
  run_quietly cmake --build outside
  outside/outside
}

test_outside_project "-DLANEFIT_GIT_URL=file://$copy"

run_quietly cmake --install "$build" --prefix installed
run_quietly cpack --config "$build/CPackConfig.cmake" -B archive
tar -xzf archive/lanefit-*.tar.gz
mv lanefit-* unpacked
rm -rf "$copy"

export LANEFIT_MINIMAL_TIMING=1
for prefix in installed unpacked; do
  run_quietly "$prefix/bin/lanefit"
  grep -q 'Lesson 20' log.txt
  grep -q 'hn::MulAdd' log.txt # an excerpt
  run_quietly "$prefix/bin/lanefit" fit "$prefix/share/lanefit/ames.csv" --json
  grep -q '"rows_used": *2930' log.txt
  run_quietly "$prefix/bin/lanefit" run dot --benchmark_list_tests
  "$prefix/bin/lanefit" asm dot | grep -c 'loop:' >/dev/null
  run_quietly "$prefix/bin/lanefit" bench --smoke --output "$prefix-report"
  test -s "$prefix-report/report.md"
  test_outside_project "-DCMAKE_PREFIX_PATH=$scratch/$prefix"
done
run_quietly installed/bin/lanefit book --output book
test -s book/index.html
echo "the installed copy, the archive and FetchContent all work"
