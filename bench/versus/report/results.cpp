#include "report/results.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lanefit::bench {

std::string Measurement::name() const {
  return fmt::format("{}/{}/{}/threads:{}", job, implementation, shape.name,
                     threads);
}

std::vector<const Measurement*> Results::find_all(
    const std::string& job, const std::string& implementation) const {
  std::vector<const Measurement*> found;
  for (const Measurement& each : measurements) {
    if (each.job == job && each.implementation == implementation) {
      found.push_back(&each);
    }
  }
  return found;
}

std::string Results::find_headline_shape(const std::string& job,
                                         const std::string& preferred) const {
  const Measurement* largest = nullptr;
  for (const Measurement& each : measurements) {
    if (each.job != job) continue;
    if (each.shape.name == preferred) return preferred;
    if (largest == nullptr || each.bytes > largest->bytes) largest = &each;
  }
  return largest != nullptr ? largest->shape.name : "";
}

const Measurement* Results::find_matching(
    const Measurement& subject, const std::string& implementation) const {
  const Measurement* on_one_thread = nullptr;
  for (const Measurement* each : find_all(subject.job, implementation)) {
    if (each->shape.name != subject.shape.name) continue;
    if (each->threads == subject.threads) return each;
    if (each->threads == 1 && !each->threaded) on_one_thread = each;
  }
  return on_one_thread;
}

const Measurement* Results::find_ceiling(const Measurement& subject) const {
  const Measurement* memory = find_matching(subject, ceiling_name);
  const Measurement* peak = find_matching(subject, peak_name);
  if (memory == nullptr || peak == nullptr) return peak ? peak : memory;
  return peak->timing.seconds > memory->timing.seconds ? peak : memory;
}

const Measurement* Results::find_best_peer(const Measurement& subject) const {
  const Measurement* best = nullptr;
  for (const Measurement& each : measurements) {
    if (!each.peer || each.job != subject.job) continue;
    if (find_matching(subject, each.implementation) != &each) continue;
    if (best == nullptr || each.timing.seconds < best->timing.seconds) {
      best = &each;
    }
  }
  return best;
}

}  // namespace lanefit::bench
