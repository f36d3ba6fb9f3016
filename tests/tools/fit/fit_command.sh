#!/bin/sh
# Runs `fit`, whose path is the argument, as a user would.
set -eu
fit=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

report_failure() {
  echo "failed: $1" >&2
  exit 1
}

printf 'x;y\n1;2,5\n2;4,5\n4;8,5\n' >line.csv
printf 'x\nNA\n' >new.csv
"$fit" - --json --predict new.csv <line.csv >out
[ "$(wc -l <out)" -eq 1 ] || report_failure "--json prints one line"
grep -q '^{"rows_used":3,.*"predictions":\[null\]}$' out || report_failure "the JSON"

"$fit" line.csv --predict new.csv >out
grep -q '^ *x  *[0-9.]*  *2 *$' out || report_failure "the weight"
! grep -qi 'try this' out || report_failure "a user's file gets no homework"

printf 'a,b,y\np,r,1\nq,r,2\np,s,4\nq,s,6\n' >labels.csv
"$fit" --json --categories a b labels.csv >out
grep -q '"a=q":.*"b=s":' out || report_failure "a list of columns, then the file"

printf 'x,z,y\nm,s,kg\n1,7,3\n-9,1,4\n2,5,5\n4,6,9\n8,8,8\n9,9,9\n' >rough.csv
"$fit" --json --missing -9 --as-is --drop z --skip 2 7-8 rough.csv >out
grep -q '^{"rows_used":3,[^{]*{"x":[^,]*}' out || report_failure "lines and columns"

# The printed weights reproduce a curve far from zero, at its first row.
for start in 1990 1750000000; do
  awk -v start=$start 'BEGIN { print "t,y"; for (i = 0; i < 30; ++i)
    printf "%d,%.3f\n", start + i, 140 + i * (i - 9) * (i - 25) / 70 }' >cubic.csv
  "$fit" cubic.csv --degree 3 | tr -d , | awk -v t=$start '
    $1 == "t" { sum += $3 * t }
    $1 ~ /^t\^[23]$/ { sum += $2 * t ^ substr($1, 3) }
    $1 ~ /^\(t-.*\^[23]$/ {
      sum += $2 * (t - substr($1, 4)) ^ substr($1, length($1)) }
    $1 == "(intercept)" { sum += $2 }
    END { exit !(139.99 < sum && sum < 140.01) }' ||
    report_failure "the printed cubic from $start"
done

for option in --skip=0 --skip=9 --drop=q --target=z --degree=21 \
  --decimal=dot --predict=absent.csv --ridge=-1 --ridge=nan --ridge=1x \
  --ridge=1e999; do
  status=0
  "$fit" line.csv "$option" >out 2>errors || status=$?
  if [ $status -ne 2 ] || [ -s out ] || [ ! -s errors ]; then
    report_failure "$option is refused with status 2 and only a message"
  fi
done

printf '\033[2J**a**,<script>\302\233&\n1,2\n2,5\n4,6\n' >names.csv
"$fit" names.csv >out
grep -qF '**a**' out || report_failure "a name is not markup"
{
  "$fit" names.csv --json
  "$fit" names.csv --markdown page
  cat page/*.md page/*.svg
} >>out
! LC_ALL=C grep -q "$(printf '\033')" out || report_failure "ESC got through"
! LC_ALL=C grep -q "$(printf '\302\233')" out || report_failure "CSI got through"
! grep -q '<script>' page/*.md page/*.svg || report_failure "a tag got through"
