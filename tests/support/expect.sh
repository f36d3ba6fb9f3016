# shellcheck shell=sh
# Shared by the tests of whole commands: a scratch directory and three helpers.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail_test() {
  echo "FAILED: $1"
  cat "$scratch/out" "$scratch/err"
  exit 1
}

# write_stub PATH BODY: writes a shell script that replaces a program.
write_stub() {
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}

# expect_output STATUS TEXT COMMAND...: TEXT is in stdout or stderr.
expect_output() {
  expected=$1 text=$2 status=0
  shift 2
  "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
  [ "$status" = "$expected" ] || fail_test "$* gave $status, not $expected"
  cat "$scratch/out" "$scratch/err" | grep -qF -e "$text" ||
    fail_test "$* did not print: $text"
}
