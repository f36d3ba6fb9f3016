#include "kit/timing/timing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <utility>

namespace lanefit::kit {
namespace {

double compute_quantile(const std::vector<double>& sorted, double fraction) {
  const double position = fraction * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return std::lerp(sorted[below], sorted[above],
                   position - std::floor(position));
}

double compute_drift(const std::vector<double>& samples) {
  const auto half = std::ssize(samples) / 2;
  if (half < 3) return 0.0;  // one interruption could move such a median
  const double early =
      summarize_samples({samples.begin(), samples.begin() + half}).seconds;
  const double late =
      summarize_samples({samples.end() - half, samples.end()}).seconds;
  return std::abs(late - early) / std::max(early, late);
}

struct Interval {
  double low = 0.0;
  double high = 0.0;
};

// The sign test's 90% confidence interval for the median. It needs five
// values, so with fewer it is their range, widened by as much again.
Interval bound_median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const auto count = static_cast<double>(values.size());
  const auto skipped = static_cast<std::size_t>(
      std::max(0.0, (count - 1.645 * std::sqrt(count) - 1) / 2));
  const double low = values[skipped];
  const double high = values[values.size() - 1 - skipped];
  const double widening = count < 5 ? std::sqrt(high / low) : 1.0;
  return {low / widening, high * widening};
}

// A slow job has fewer samples. Each is paired with the other job's sample
// from the same round.
Interval bound_paired_speedup(const Timing& subject, const Timing& baseline) {
  const std::vector<double>&a = subject.samples, &b = baseline.samples;
  std::vector<double> ratios(std::min(a.size(), b.size()));
  for (std::size_t k = 0; k < ratios.size(); ++k) {
    ratios[k] =
        b[k * b.size() / ratios.size()] / a[k * a.size() / ratios.size()];
  }
  return bound_median(ratios);
}

Interval bound_unpaired_speedup(const Timing& subject,
                                const Timing& baseline) {
  if (is_reliable(subject) && is_reliable(baseline)) {
    const double ratio = speedup(subject, baseline);
    const double noise = 1 + subject.spread + baseline.spread;
    return {ratio / noise, ratio * noise};
  }
  const auto bound_time = [](const Timing& timing) {
    return timing.samples.empty() ? Interval{0, HUGE_VAL}
                                  : bound_median(timing.samples);
  };
  const Interval a = bound_time(subject), b = bound_time(baseline);
  return {b.low / a.high, b.high / a.low};
}

}  // namespace

Timing summarize_samples(std::vector<double> samples) {
  if (samples.empty()) throw std::invalid_argument("a timing needs samples");
  std::vector<double> sorted = samples;
  std::sort(sorted.begin(), sorted.end());
  const double median = compute_quantile(sorted, 0.5);
  const double middle_half =
      compute_quantile(sorted, 0.75) - compute_quantile(sorted, 0.25);
  return {.seconds = median,
          .spread = median > 0 ? middle_half / 2 / median : 0.0,
          .samples = std::move(samples)};
}

Timing scale_timing(Timing timing, double factor) {
  timing.seconds *= factor;
  for (double& sample : timing.samples)
    sample *= factor;
  return timing;
}

bool is_reliable(const Timing& timing) {
  return !timing.busy && timing.spread <= max_variation &&
         compute_drift(timing.samples) <= max_variation;
}

bool is_any_busy(std::span<const Timing> timings) {
  return std::ranges::any_of(timings, &Timing::busy);
}

Verdict compare(const Timing& subject, const Timing& baseline,
                double margin) {
  if (subject.busy || baseline.busy) return Verdict::inconclusive;
  const bool is_paired =
      subject.group != 0 && subject.group == baseline.group;
  const auto [low, high] = is_paired
                               ? bound_paired_speedup(subject, baseline)
                               : bound_unpaired_speedup(subject, baseline);
  const double ratio = speedup(subject, baseline);
  if (low > 1 && ratio > 1 + margin) return Verdict::faster;
  if (high < 1 && ratio * (1 + margin) < 1) return Verdict::slower;
  // To find no difference, the samples must rule a large one out.
  const double limit = 1 + margin + max_variation;
  return high < limit && low * limit > 1 ? Verdict::no_difference
                                         : Verdict::inconclusive;
}

}  // namespace lanefit::kit
