#!/bin/sh
# What `fit`, whose path is the argument, tells a student. homework.csv is
# generated: score = 5 + 1.3·study_hours + 2.5·sleep + 0.3·attendance, 5 more
# in section C, and noise. logged_hours nearly copies study_hours, and
# library_hours plays no part.
set -eu
fit=$1
table=$(dirname "$0")/homework.csv

# The report on standard input, as one line.
print_report() { "$fit" - "$@" | tr -s ' \n' ' '; }
print_result() { print_report "$@" | sed 's/What was read.*//'; }
edit_table() { awk -F, -v OFS=, "$1 1" "$table"; }

report_failure() {
  printf 'failed: %s\n%s\n' "$1" "$output" >&2
  exit 1
}
expect_text() { printf '%s\n' "$output" | grep -q -- "$1" || report_failure "says $1"; }
expect_no_text() { ! printf '%s\n' "$output" | grep -q -- "$1" || report_failure "omits $1"; }

output=$(print_result --drop logged_hours <"$table")
expect_text '"study_hours" counts most: the prediction rises by 1\.'
expect_text 'The weight of "library_hours" cannot be told from zero'
expect_no_text near-copies
expect_no_text Warning

output=$(print_result <"$table")
expect_text '"study_hours" and "logged_hours" are near-copies (correlation 0.9988)'
output=$(print_report <"$table")
expect_text 'library_hours [^a-z]* -2.99 to 0.972 could be 0'
expect_text 'line actual predicted residual Cook'

# Row i goes to position i·step modulo 53, which is prime.
for degree in 1 2; do
  first=$(print_result --degree $degree <"$table")
  for step in 2 3 5 7 11 13 17 19 23 52; do
    output=$(awk -v step=$step '{ print (NR - 1) * step % 53, $0 }' "$table" |
      sort -n | cut -d' ' -f2 | print_result --degree $degree)
    expect_text overfitting
    [ "$output" = "$first" ] || report_failure "the order of the rows changes nothing"
  done
done

output=$(print_result --degree 5 <"$table")
expect_text 'overfitting. Try a lower'
output=$(print_report --degree 5 --ridge auto <"$table")
expect_text 'This is a ridge model'
expect_no_text '95% interval'
expect_no_text 'no better than the mean'

output=$(print_result --target library_hours --ridge auto <"$table")
expect_text 'no better than the mean'
expect_no_text 'counts most'

output=$(print_report --drop logged_hours --categories section --degree 2 <"$table")
expect_text 'effect weight .* study_hours .* section=C .* library_hours .*(intercept)'

# The dollar signs are awk's.
# shellcheck disable=SC2016
{
  # Line 3 is incomplete, so lines and rows are out of step.
  typo='NR == 3 { $3 = "" } NR == 18 { $7 *= 10 }'
  output=$(edit_table "$typo" | print_result)
  expect_text 'Line 18 is far from the rest: its "score" is 680.* --skip 18'
  expect_no_text 'Try other features'
  output=$(edit_table "$typo" | print_result --skip 18)
  expect_no_text Warning

  output=$(edit_table 'NR > 1 { $7 = $3 + $5 }' | print_report)
  expect_text '"score" can be computed exactly from "sleep" and "attendance"\.'
  expect_no_text overfitting

  output=$(edit_table 'NR == 9 { $6 = "D" }' | print_report --categories section)
  expect_text 'No other row is like line 9,'
  expect_text 'section=D [^a-z]* rests on 1 row'

  output=$(edit_table 'NR == 9 { $6 = "1st" }' | print_report --categories section)
  expect_text 'The baseline of "section", "1st", has only one row'
  expect_no_text 'rests on 1 row'

  # The residual is the actual value minus the prediction.
  output=$(edit_table "$typo" | print_report)
  expect_text 'actual . predicted'
  expect_text ' 18 680[.0-9]* [.0-9]* [1-9]'

  output=$(edit_table 'NR > 1 { print }' | print_report)
  expect_text 'Most rows are duplicates'
  expect_no_text 'overfitting\|95% interval\|counts most\|told from zero'

  output=$(edit_table 'NR > 20 { $3 = "" }' | print_result)
  expect_text 'The result [^A-Z]* Most rows are lost'
}
