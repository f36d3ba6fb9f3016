#include "kit/timing/format.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <string_view>

#include "kit/text/numbers.hpp"

namespace lanefit::kit {
namespace {

std::string format_three_digits(double value) {
  if (value < 9.995) return fmt::format("{:.2f}", value);
  if (value < 99.95) return fmt::format("{:.1f}", value);
  return format_integer(value);
}

// `value` is in the first unit, and each unit is 1,000 of the one before.
std::string format_in_units(double value,
                            std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit) {
    value /= 1000;
  }
  return fmt::format("{} {}", format_three_digits(value), *unit);
}

}  // namespace

std::string format_seconds(double seconds) {
  return format_in_units(seconds * 1e9, {"ns", "µs", "ms", "s"});
}

std::string format_spread(const Timing& timing) {
  if (timing.samples.size() == 1) return "±?";
  return fmt::format("±{:.0f}%", 100 * timing.spread);
}

std::string format_timing(const Timing& timing) {
  return format_seconds(timing.seconds) + " " + format_spread(timing);
}

std::string format_ratio(double ratio) {
  if (ratio < 0.095) return fmt::format("{:.2g}×", ratio);
  return format_three_digits(ratio) + "×";
}

std::string format_bytes(double bytes) {
  if (bytes < 999.5) return fmt::format("{:.0f} B", bytes);
  return format_in_units(bytes / 1000, {"kB", "MB", "GB", "TB"});
}

std::string format_bandwidth(double bytes, double seconds) {
  return format_three_digits(gigabytes_per_second(bytes, seconds)) + " GB/s";
}

std::string describe_speed(const Timing& subject, const Timing& baseline) {
  const double ratio = speedup(subject, baseline);
  switch (compare(subject, baseline)) {
    case Verdict::faster:
      return format_ratio(ratio) + " as fast as";
    case Verdict::slower:
      return format_ratio(1 / ratio) + " slower than";
    case Verdict::no_difference:
      return "not significantly different from";
    case Verdict::inconclusive:
      break;
  }
  return "timed too unsteadily to set against";
}

std::string explain_verdict(Verdict verdict, Verdict expected,
                            std::string_view if_expected,
                            std::string_view otherwise) {
  if (!is_conclusive(verdict)) return {};
  return std::string(verdict == expected ? if_expected : otherwise);
}

}  // namespace lanefit::kit
