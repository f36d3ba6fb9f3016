#!/bin/sh
# Usage: build_directory_test.sh CHECKOUT COMPILER GENERATOR
# Runs the real ./learn and CMake on a project of one file, whose launcher says
# which source it came from and whether it was optimized.
# shellcheck disable=SC2016
set -eu
# shellcheck source=/dev/null
. "$(dirname "$0")/../../support/expect.sh"
checkout=$1 compiler=$2
cd "${scratch:?}"
mkdir -p bin first/cmake
unset LANEFIT_BUILD_DIR CMAKE_BUILD_TYPE CXXFLAGS
export PATH="$scratch/bin:$PATH" CXX="$scratch/bin/cxx" CMAKE_GENERATOR="$3"
exec </dev/null

# No package is ever installed, or said to be.
write_stub bin/id 'echo 0'
write_stub bin/apt-get 'exit 100'
write_stub bin/dpkg-query :

cp "$checkout/learn" "$checkout/.gitattributes" first
cp "$checkout/cmake/Prepare.cmake" first/cmake
cat >first/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(lanefit CXX)
file(APPEND ${PROJECT_SOURCE_DIR}/configured "once\n")
set(CMAKE_BUILD_TYPE Release)
add_executable(launcher main.cpp)
target_compile_definitions(launcher PRIVATE SOURCE="${PROJECT_SOURCE_DIR}")
set_target_properties(launcher PROPERTIES OUTPUT_NAME lanefit)
END
cat >first/main.cpp <<'END'
extern "C" int puts(const char*);
int main() {
#ifdef __OPTIMIZE__
  puts(SOURCE " optimized");
#endif
}
END
expect_configure_count() {
  [ "$(wc -l <"$1/configured")" -eq "$2" ] || fail_test "not configured $2 times"
}

echo "A missing compiler is named, and one that came later optimizes."
expect_output 2 'bin/cxx was not found' first/learn
expect_output 1 'CXX' cmake -S first -B first/build
write_stub bin/cxx "exec '$compiler' \"\$@\""
cmake -S first -B first/build >out 2>err || true # by hand, the cache stays invalid
expect_output 0 'first optimized' first/learn

echo "A valid directory keeps its options, and is not configured again."
expect_output 0 'Build files' cmake -S first -B first/build -DCHOICE=kept
rm first/configured
expect_output 0 'first optimized' first/learn
[ ! -e first/configured ] || fail_test "it configured again"
rm first/build/packages.txt
expect_output 0 'first optimized' first/learn
grep -q CHOICE first/build/CMakeCache.txt || fail_test "an option was lost"

echo "A copied checkout and a moved one build their own files."
mkdir first/build/report
echo mine >first/build/report/bench.json
cp -Rp first 'a cöpy'
expect_output 0 'a cöpy optimized' 'a cöpy/learn'
expect_output 0 'a cöpy optimized' 'a cöpy/learn'
if grep -q 'from the start' err; then fail_test "it started afresh twice"; fi
mv first moved
expect_output 0 'moved optimized' moved/learn
expect_output 0 mine cat moved/build/report/bench.json

echo "Another compiler is adopted."
write_stub bin/other "touch '$scratch/used'; exec '$compiler' \"\$@\""
expect_output 0 'moved optimized' env CXX="$scratch/bin/other" moved/learn
[ -e used ] || fail_test "the old compiler was kept"

echo "Two first runs are serialized."
rm -r moved/build moved/configured
moved/learn >concurrent 2>&1 &
expect_output 0 'moved optimized' moved/learn
wait $! || fail_test "$(cat concurrent)"
expect_configure_count moved 1

echo "Other errors name no package."
expect_no_package_hint() {
  expect_output 2 "$@"
  if grep -v 'installing with' err | grep -q libhwy; then fail_test "a package was named"; fi
}
expect_no_package_hint 'cannot write' env LANEFIT_BUILD_DIR=concurrent/build moved/learn
cp moved/main.cpp main.cpp
echo 'no such thing' >>moved/main.cpp
expect_no_package_hint 'no such thing' moved/learn
cp main.cpp moved

echo "Another project's build directory is left alone."
mkdir foreign
echo CMAKE_PROJECT_NAME:STATIC=theirs >foreign/CMakeCache.txt
expect_output 2 theirs env LANEFIT_BUILD_DIR=foreign moved/learn
expect_output 0 theirs cat foreign/CMakeCache.txt

echo "A clone with core.autocrlf starts."
command -v git >/dev/null || exit 0
export GIT_CONFIG_GLOBAL=/dev/null
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
rm -r moved/build
git -C moved init -q -b main
git -C moved add .
git -C moved -c user.name=test -c user.email=test@localhost commit -qm test
git clone -q -c core.autocrlf=true moved clone
expect_output 0 'clone optimized' clone/learn
