#!/bin/sh
# Uses a copy of the suite, as if installed, with peers that fail.
# Usage: program.sh BUILD/programs
set -eu

tests=$(cd "$(dirname "$0")" && pwd)
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir "$home/programs" "$home/scratch"
cp -R "$1/lanefit-bench" "$1/workers" "$home/programs"
cd "$home"
export TMPDIR="$home/scratch" LANEFIT_PYTHON=/no/such/python

# expect_output STATUS TEXT ARGUMENT...
expect_output() {
  expected=$1 text=$2 status=0
  shift 2
  programs/lanefit-bench --smoke "$@" >output 2>&1 || status=$?
  if [ "$status" -ne "$expected" ] ||
    ! tr -s ' \n' '  ' <output | grep -qF -- "$text"; then
    cat output
    echo "$*: expected status $expected and \"$text\"; got status $status"
    exit 1
  fi
}

# Replaces Eigen's worker by a script that does $1 when given a task.
break_eigen() {
  rm programs/workers/eigen
  # shellcheck disable=SC2016
  printf '#!/bin/sh\n[ "$1" = --describe ] && exit\n%s\n' "$1" \
    >programs/workers/eigen
  chmod +x programs/workers/eigen
}

json=lanefit-report/bench.json
expect_output 0 "no Python with NumPy" cost
grep -q '"cost/lanefit/.*/threads:1"' $json
grep -q '^## cost' lanefit-report/report.md

# The earlier report is read before this run replaces it.
expect_output 0 "Only in the earlier report: 0. Only in this one: 0." \
  cost --compare $json
expect_output 0 "Within that noise: 0." predict --compare $json

# What version 0.1.0 wrote still opens, whole.
expect_output 0 "Only in the earlier report: 0. Only in this one: 0." cost --threads 1 \
  --benchmark_filter='/(loop|lanefit|ceiling)/' --compare "$tests/bench-0.1.0.json"

# Google's own formats.
expect_output 0 '"name": "cost/loop/7x3/threads:1"' cost --shape 7x3 \
  --benchmark_format=json --benchmark_out=google.csv --benchmark_out_format=csv
grep -q '^"cost/lanefit/7x3/threads:1",1,' google.csv

# Neither a usage error nor a listing may modify the report.
cp $json kept.json
echo '{"benchmarks": []}' >other.json
expect_output 2 "is not a bench.json" --compare other.json
expect_output 2 "is not a bench.json" --compare missing.json
expect_output 2 "choose from dot," nonsense
expect_output 2 "is not a shape" --shape 5x0
expect_output 2 "cannot write the report" --output kept.json/directory
expect_output 2 "rejects --benchmark_nonsense" --benchmark_nonsense=1
expect_output 2 "not a regular expression" cost --benchmark_filter="("
expect_output 2 "nothing matches" cost --benchmark_filter=nonsense
expect_output 0 "cost/loop/7x3/threads:1" cost --shape 7x3 --benchmark_list_tests
cmp $json kept.json

cp "$1/workers/eigen" programs/workers/real_eigen
only_eigen="--benchmark_filter=/(lanefit|eigen)/"
break_eigen 'ulimit -c 0; kill -ILL $$'
expect_output 0 "compiled for another CPU" cost "$only_eigen"
# shellcheck disable=SC2016
break_eigen 'socket=$1; shift 2
exec programs/workers/real_eigen "$socket" new_job "$@"'
expect_output 0 "has no kernel for this job" cost "$only_eigen"
break_eigen 'echo worker error; exit 1'
expect_output 1 "worker error" cost "$only_eigen"
# This one computes the dot product in place of the cost.
# shellcheck disable=SC2016
break_eigen 'socket=$1; shift 2
exec programs/workers/real_eigen "$socket" dot "$@"'
expect_output 1 "its answer is wrong" cost --shape 50x1 "$only_eigen"
if grep -q '"name": "cost/eigen/' $json; then
  echo "a wrong answer was timed"
  exit 1
fi

rmdir scratch # fails if a temporary file was left
