#!/bin/sh
# usage: build.sh DIRECTORY
#
# Installs Emscripten in DIRECTORY/toolchain, and compiles the live book's
# modules into DIRECTORY/wasm/modules. `./learn book --live` runs it.
set -eu

root=$(cd "$(dirname "$0")/../../.." && pwd)
directory=$1
toolchain=$directory/toolchain

case $directory in *\'*)
  echo "Emscripten cannot be installed in $directory, which has an apostrophe." >&2
  echo "Set LANEFIT_BUILD_DIR to another directory." >&2
  exit 2
  ;;
esac

# conda-forge's Emscripten 4.0.9 cannot link optimized code, and Highway 1.0
# has no doubles on WebAssembly. Of the libraries, only the headers are used.
packages="emscripten=3.1.58 libhwy=1.4 eigen=5 fmt=12 libutf8proc benchmark"

# A toolchain works only in the directory where it was installed.
expected="$toolchain $packages"
if [ "$(cat "$directory/installed.txt" 2>/dev/null)" != "$expected" ]; then
  if ! command -v micromamba >/dev/null; then
    cat >&2 <<END
The live book needs micromamba on your PATH, to install Emscripten, a compiler
for WebAssembly, from conda-forge. Install micromamba as its manual describes
(with Homebrew: brew install micromamba), and try again.
Plain ./learn book does not need it.
END
    exit 2
  fi
  echo "Installing Emscripten from conda-forge, about 2 GB, in $toolchain"
  rm -rf "$toolchain" "$directory/wasm" "$directory/installed.txt"
  # shellcheck disable=SC2086 # a list of words
  micromamba create --yes --quiet --root-prefix "$directory/downloads" \
    --prefix "$toolchain" --override-channels --channel conda-forge $packages
  rm -rf "$directory/downloads"
  echo "$expected" >"$directory/installed.txt"
  echo "Emscripten first compiles its own C and C++ libraries, which takes minutes"
fi

# Flags that are meant for this machine's compiler do not apply to Emscripten.
unset CC CXX CFLAGS CXXFLAGS LDFLAGS
export PATH="$toolchain/bin:$PATH"
emcmake cmake -S "$root" -B "$directory/wasm" --log-level=WARNING \
  -DLANEFIT_LIVE_HEADERS="$toolchain/include" >/dev/null 2>"$directory/log.txt" ||
  { cat "$directory/log.txt" >&2 && exit 2; }
cmake --build "$directory/wasm" \
  --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"
