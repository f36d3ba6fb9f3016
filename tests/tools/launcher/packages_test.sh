#!/bin/sh
# Usage: packages_test.sh CHECKOUT LAUNCHER COMPILER [CMAKE_OPTION...]
# Configures the real project with packages hidden. Only CMake's probes are
# compiled: `cmake --build` is a stub.
# shellcheck disable=SC2016
set -eu
# shellcheck source=/dev/null
. "$(dirname "$0")/../../support/expect.sh"
checkout=$1 launcher=$2 compiler=$3
shift 3
cd "${scratch:?}"
mkdir bin
write_stub bin/cmake "[ \"\$1\" != --build ] || { echo \"\$*\" >>built; exit; }
  exec '$(command -v cmake)' \"\$@\""
write_stub bin/cxx "case \$* in *-fsanitize=address*)
  [ -e '$scratch/sanitizer' ] || exit 1 ;; esac
  exec '$compiler' \"\$@\""
export PATH="$scratch/bin:$PATH" CXX="$scratch/bin/cxx"

# A package is hidden for as long as this file names it.
hide_packages() { printf 'set(CMAKE_DISABLE_FIND_PACKAGE_%s ON)\n' "$@" >hidden.cmake; }
set -- -S "$checkout" -B build -DLANEFIT_OPENMP=OFF \
  -DCMAKE_PROJECT_lanefit_INCLUDE="$scratch/hidden.cmake" "$@"

echo "What every lesson needs is named all at once."
hide_packages hwy fmt
expect_output 1 libhwy-dev cmake "$@"
grep -q libfmt-dev err || fail_test "only one package was named"

echo "Catch2 without libcsv configures, and each command names what it lacks."
hide_packages LibCsv nlohmann_json
expect_output 0 'Build files' cmake "$@"
[ -d build/tests ] || fail_test "Catch2 was not found"
cp "$launcher" build/lanefit
expect_output 2 libcsv-dev build/lanefit fit a.csv
expect_output 2 libcsv-dev build/lanefit your_data
expect_output 2 nlohmann-json3-dev build/lanefit bench
if grep -q libcsv err; then fail_test "bench does not need libcsv"; fi
expect_output 2 AddressSanitizer build/lanefit check
[ ! -e built ] || fail_test "it tried to build $(cat built)"

echo "A newly installed package is detected."
hide_packages nothing
touch sanitizer
mkdir -p build/programs
for command in check fit bench; do
  write_stub "build/programs/lanefit-$command" "echo $command runs"
  expect_output 0 "$command runs" build/lanefit "$command"
  grep -q "lanefit-$command" built || fail_test "$command was not built"
  grep -qr "lanefit-$command.dir" build/CMakeFiles/TargetDirectories.txt ||
    fail_test "$command is still left out"
done
