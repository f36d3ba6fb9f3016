// Detecting that other programs took a job's cores.
#pragma once

#include <ctime>
#include <functional>
#include <span>

#include "kit/timing/timing.hpp"

namespace lanefit::kit {

double read_clock(clockid_t clock);  // in seconds

// Keeps that many threads spinning for a moment, and returns the fraction of
// it that they spent on a core, on average.
double probe_core_availability(int threads);

// Sets `busy` for each job that had to wait for a core. One that used fewer
// cores than it asked for may have chosen to, so `probe` then decides.
void mark_contended(
    std::span<Timing> timings,
    const std::function<double(int)>& probe = probe_core_availability);

}  // namespace lanefit::kit
