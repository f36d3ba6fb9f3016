// What a measurement is, and when two of them differ.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lanefit::kit {

struct Timing {
  double seconds = 0.0;  // for one call: the median of the samples
  // Half of the samples lie within about ± this fraction of the median. It is
  // half their interquartile range, which one interruption cannot move.
  double spread = 0.0;
  std::vector<double> samples;  // seconds per call, in the order taken
  int threads = 1;              // that the job asked for
  // Processor time over elapsed time: the cores that it kept busy, on
  // average. 0 if that is not known.
  double cores = 0.0;
  bool busy = false;  // other programs kept taking this job's cores
  int group = 0;      // equal, and not 0, for jobs whose samples took turns
};

// Throws std::invalid_argument when there are no samples.
Timing summarize_samples(std::vector<double> samples);

// As if every sample had taken `factor` times as long.
Timing scale_timing(Timing timing, double factor);

// Two runs of the same code often differ by this much, however steady each.
inline constexpr double min_difference = 0.05;

inline bool is_noisy(const Timing& timing) {
  return timing.spread > min_difference;
}

// A spread above this, or such a drift from the earlier samples to the later
// ones, means that the job had no one speed.
inline constexpr double max_variation = 0.25;

// Whether the time by itself means something: not busy, scattered or
// drifting.
bool is_reliable(const Timing& timing);
bool is_any_busy(std::span<const Timing> timings);

// How many times as fast `subject` is as `baseline`.
inline double speedup(const Timing& subject, const Timing& baseline) {
  return baseline.seconds / subject.seconds;
}

enum class Verdict { faster, no_difference, slower, inconclusive };

// "Not faster" would take an inconclusive comparison for a finding.
bool operator!=(Verdict, Verdict) = delete;

inline bool is_conclusive(Verdict verdict) {
  return !(verdict == Verdict::inconclusive);
}
inline bool is_no_faster(Verdict verdict) {
  return verdict == Verdict::no_difference || verdict == Verdict::slower;
}

// How `subject` stands to `baseline`. A difference counts from the fraction
// `margin` up. Samples that took turns are judged in pairs, so drift that
// they share does no harm. A busy timing is inconclusive.
Verdict compare(const Timing& subject, const Timing& baseline,
                double margin = min_difference);

}  // namespace lanefit::kit
