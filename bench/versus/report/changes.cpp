#include "report/changes.hpp"

#include <algorithm>
#include <map>

namespace lanefit::bench {

namespace {

using TimingsByName = std::map<std::string, kit::Timing>;

std::string get_cpu_name(const Results& results) {
  return std::map(results.machine.begin(), results.machine.end())["CPU"];
}

// A peer, loop or ceiling. Its code is the same in both runs, so a change in
// its time is due to the machine.
struct Control {
  const Measurement* now;
  double ratio;  // of its time to the earlier one
};
using Controls = std::vector<Control>;

Controls find_controls(const TimingsByName& before, const Results& now) {
  Controls controls;
  for (const Measurement& each : now.measurements) {
    const auto old = before.find(each.name());
    const bool fixed = each.peer || each.implementation == ceiling_name ||
                       each.implementation == "loop";
    if (fixed && old != before.end() && is_usable(old->second) &&
        is_usable(each.timing)) {
      controls.push_back({&each, each.timing.seconds / old->second.seconds});
    }
  }
  return controls;
}

// The median time ratio of the controls on the job and shape of `subject`. A
// shared machine's memory bandwidth can halve for minutes, while every spread
// stays small.
double estimate_slowdown(const Controls& controls,
                         const Measurement& subject) {
  std::vector<double> ratios;
  for (const auto& [each, ratio] : controls) {
    if (each != &subject && each->threads == subject.threads &&
        each->job == subject.job && each->shape.name == subject.shape.name) {
      ratios.push_back(ratio);
    }
  }
  return ratios.empty() ? 1.0 : kit::summarize_samples(ratios).seconds;
}

// The 95th percentile of the controls' deviations from that slowdown. The
// largest is always excluded, since that code may really have changed.
double estimate_margin(const Controls& controls) {
  std::vector<double> deviations;
  for (const auto& [each, ratio] : controls) {
    const double deviation = ratio / estimate_slowdown(controls, *each);
    deviations.push_back(std::max(deviation, 1 / deviation) - 1);
  }
  std::ranges::sort(deviations, std::greater());
  const std::size_t excluded_count =
      std::max<std::size_t>(deviations.size() / 20, 1);
  return excluded_count < deviations.size()
             ? std::max(deviations[excluded_count], noise_between_runs)
             : noise_between_runs;
}

}  // namespace

Changes find_changes(const Results& before, const Results& now) {
  TimingsByName earlier;
  for (const Measurement& each : before.measurements) {
    earlier[each.name()] = each.timing;
  }
  // Between two CPUs, the difference due to the machine is the result.
  const Controls controls = get_cpu_name(before) == get_cpu_name(now)
                                ? find_controls(earlier, now)
                                : Controls();
  TimingsByName unmatched = earlier;
  Changes changes{.margin = estimate_margin(controls)};
  for (const Measurement& each : now.measurements) {
    const auto found = unmatched.extract(each.name());
    if (found.empty()) {
      ++changes.only_now;
      continue;
    }
    const kit::Timing& old = found.mapped();
    const kit::Timing expected =
        kit::scale_timing(old, estimate_slowdown(controls, each));
    const kit::Verdict verdict =
        kit::compare(each.timing, old, changes.margin);
    if (!is_usable(old) || !is_usable(each.timing) ||
        !kit::is_conclusive(verdict)) {
      ++changes.unreliable;
    } else if (verdict == kit::Verdict::no_difference) {
      ++changes.within_noise;
    } else if (verdict ==
               kit::compare(each.timing, expected, changes.margin)) {
      changes.beyond_noise.push_back({each.name(), old, each.timing});
    } else {
      ++changes.due_to_machine;
    }
  }
  changes.only_before = unmatched.size();
  std::sort(changes.beyond_noise.begin(), changes.beyond_noise.end(),
            [](const Change& a, const Change& b) {
              return kit::speedup(a.now, a.before) <
                     kit::speedup(b.now, b.before);
            });
  return changes;
}

}  // namespace lanefit::bench
