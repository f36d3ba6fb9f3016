// Measurements in words, to the three digits that a timing can support.
#pragma once

#include <string>
#include <string_view>

#include "kit/timing/timing.hpp"

namespace lanefit::kit {

std::string format_seconds(double seconds);  // "81.0 ns", "4.90 ms", "2.15 s"
std::string format_spread(const Timing& timing);  // "±2%"; "±?" of one sample
std::string format_timing(const Timing& timing);  // "4.90 ms ±2%"
std::string format_ratio(double ratio);  // "0.85×", "12.3×", "2,150×"
std::string format_bytes(double bytes);  // "160 MB", in powers of 1,000

inline double gigabytes_per_second(double bytes, double seconds) {
  return bytes / seconds / 1e9;
}
std::string format_bandwidth(double bytes, double seconds);  // "32.7 GB/s"

// Completes "the subject is ... the baseline" with the verdict, such as
// "2.10× as fast as" or "not significantly different from".
std::string describe_speed(const Timing& subject, const Timing& baseline);

// One of two explanations, or neither if `verdict` is inconclusive.
std::string explain_verdict(Verdict verdict, Verdict expected,
                            std::string_view if_expected,
                            std::string_view otherwise);

}  // namespace lanefit::kit
