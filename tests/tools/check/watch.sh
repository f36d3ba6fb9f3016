#!/bin/sh
# Usage: watch.sh CHECKER DIRECTORY SOLUTIONS
# Watches DIRECTORY's wrong answer to 01, fixes it, and prints the checker's output.
set -eu
checker=$1 directory=$2 solutions=$3
log=$directory/watch.log

: >"$log"
"$checker" --folder "$directory" --watch prediction >"$log" &
watcher=$!
trap 'kill "$watcher"' EXIT

wait_for_check() {
  until [ "$(grep -c Waiting "$log")" -ge "$1" ]; do
    kill -0 "$watcher"
    sleep 0.1
  done
}

wait_for_check 1
"$checker" --folder "$directory" prediction >/dev/null || [ $? = 1 ]
cp "$solutions/01_prediction.cpp" "$directory"
wait_for_check 2
cat "$log"
