// A lesson asks one of these before it draws a conclusion from times. Each
// tells the reader why, if it returns false.
//
//   if (check_not_busy(lesson, times)) lesson.say(describe_speed(...));
#pragma once

#include <algorithm>
#include <vector>

#include "kit/page/lesson.hpp"
#include "kit/timing/timing.hpp"

namespace lanefit::kit {

// Enough for verdicts, which allow for drift themselves.
inline bool check_not_busy(Lesson& lesson, const std::vector<Timing>& times) {
  if (!is_any_busy(times)) return true;
  lesson.aside(
      "the machine is busy. Other programs kept taking the cores, so no "
      "verdict follows from these times. Close them, and run this again.");
  return false;
}

// For a conclusion that rests on the times themselves, not on their ratios.
inline bool check_reliable(Lesson& lesson, const std::vector<Timing>& times) {
  if (!check_not_busy(lesson, times)) return false;
  if (std::ranges::all_of(times, is_reliable)) return true;
  lesson.aside(
      "these times varied by over {:.0f}%, so no verdict follows from them. "
      "Another run may be steadier.",
      100 * max_variation);
  return false;
}

// For a conclusion that rests on one comparison.
inline bool check_conclusive(Lesson& lesson, const Timing& subject,
                             const Timing& baseline) {
  if (!check_not_busy(lesson, {subject, baseline})) return false;
  if (is_conclusive(compare(subject, baseline))) return true;
  lesson.aside(
      "the ratio of these times varied too much for a verdict. Another run "
      "may be steadier.");
  return false;
}

}  // namespace lanefit::kit
