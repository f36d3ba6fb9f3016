// The measurements of one run.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "kit/timing/timing.hpp"
#include "workers/inputs.hpp"

namespace lanefit::bench {

inline constexpr const char* lanefit_name = "lanefit";
inline constexpr const char* ceiling_name = "ceiling";  // of memory
inline constexpr const char* peak_name = "peak";        // of arithmetic

struct Measurement {
  std::string job;
  std::string implementation;
  Shape shape;
  int threads = 1;
  bool threaded = true;  // false if it cannot use a second thread
  bool peer = false;     // another library doing the same work
  double bytes = 0.0;    // the minimum that the job reads and writes
  kit::Timing timing;
  std::int64_t calls = 1;   // in each sample
  double scale = 1.0;       // a part was timed, and multiplied by this
  double peak_bytes = 0.0;  // memory taken beyond the inputs

  bool has_used_one_core() const {
    return threads > 1 && timing.cores > 0 && timing.cores < 1.25;
  }

  // job/implementation/shape/threads:N
  std::string name() const;
};

// A smoke test's single cold call is as unreliable as a time on a busy
// machine.
inline bool is_usable(const kit::Timing& timing) {
  return kit::is_reliable(timing) && timing.samples.size() > 1;
}

inline bool are_comparable(const Measurement& a, const Measurement& b) {
  return a.timing.samples.size() > 1 && b.timing.samples.size() > 1 &&
         kit::is_conclusive(kit::compare(a.timing, b.timing));
}

struct Results {
  std::vector<std::pair<std::string, std::string>> machine;
  std::string date;          // when the run began, in ISO 8601
  std::string commit;        // of the source that ran
  std::vector<double> load;  // the system's 1, 5 and 15 minute averages then
  std::vector<Measurement> measurements;
  std::vector<std::string> skipped;   // what could not run here, and why
  std::vector<std::string> failures;  // wrong answers and crashes

  // The measurements of one job and implementation, in the order taken.
  std::vector<const Measurement*> find_all(
      const std::string& job, const std::string& implementation) const;

  // `implementation` on the job and shape of `subject`, with the same thread
  // count, or with one thread if it cannot use more. Null if absent.
  const Measurement* find_matching(const Measurement& subject,
                                   const std::string& implementation) const;

  // The slower of the two ceilings. Null if there is neither.
  const Measurement* find_ceiling(const Measurement& subject) const;

  // The fastest matching peer. Null if there is none.
  const Measurement* find_best_peer(const Measurement& subject) const;

  // `job`'s largest measured shape, or `preferred` if that was measured.
  // Empty if there is none.
  std::string find_headline_shape(const std::string& job,
                                  const std::string& preferred) const;
};

}  // namespace lanefit::bench
